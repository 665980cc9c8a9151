"""What AppTest runs. Beside pages/, Streamlit would skip the navigation."""

from app import main

main()
