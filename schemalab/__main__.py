from schemalab.cli import main

main()
