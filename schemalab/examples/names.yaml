version: 1
title: Names that explain themselves
notes: >-
  The model reads a name as part of the prompt: file_op(mode, p, x) leaves it guessing, while
  read_file(path, start_line, end_line) says what goes where. The bad and names_only variants share
  one short description and describe no parameter, so their names and fields have to do the
  explaining. The good variant adds the full contract. In file_op, p is the path and x is the line
  range, accepted in the usual spellings. In the recorded run good passes more cases than bad on
  both engines, but no difference is clear, so this small model does not confirm the lesson. The
  cases are model-labelled.
try_next:
  - Rename only p to path in the bad variant and compare again.
  - "Keep the good descriptions, but rename the parameters to a, b and c."
  - Rename read_file to manage_file and look at the requests to rename or erase a file.

variants:
  bad:
    tools:
      - name: file_op
        description: "Gets the text of a file, whole or by line range."
        input_schema:
          type: object
          properties:
            mode: {type: string, enum: [all, part]}
            p: {type: string}
            x: {type: string}
  good:
    tools:
      - name: read_file
        description: >-
          Reads one text file and returns its lines. Use it when the user wants to see a named
          file or asks what it holds. Do not use it to write, delete, run or search for files.
          Give an absolute path, and give line numbers only when the user asks for part of the
          file.
        input_schema:
          type: object
          properties:
            path: {type: string, description: "Absolute path of the file, starting with /."}
            start_line:
              type: integer
              minimum: 1
              description: "First line to read, counting from 1. Omit it to start at the top."
            end_line:
              type: integer
              minimum: 1
              description: "Last line to read, inclusive. Omit it to read to the end."
          required: [path]
          additionalProperties: false
  names_only:
    tools:
      - name: read_file
        description: "Gets the text of a file, whole or by line range."
        input_schema:
          type: object
          properties:
            path: {type: string}
            start_line: {type: integer}
            end_line: {type: integer}

runtime:
  file_op:
    executor: read_file
    arguments: {path: p}
    files:
      "/srv/app/notes.txt": "Release on Friday.\nBack up first.\nRotate the logs.\nUpdate the docs.\nTell support.\nClose the ticket."
      "/srv/app/config.yaml": "host: localhost\nport: 8080\ndebug: false\nworkers: 4\ntimeout: 30"
      "/srv/app/README.md": "# Shop\nA small web shop.\nStart it with make run."
      "/srv/app/src/main.py": "import shop\n\napp = shop.create()\napp.load()\napp.run()"
      "/srv/app/data/stock.csv": "item,count\npen,40\nink,12\npad,7\nclip,90"
      "/var/log/app.log": "started\nconnected\nslow query\nretrying\ntimed out\nretrying\nconnected\nstopped"
      "/srv/shared/todo.txt": "Order paper.\nBook the room.\nSend invoices."
  read_file:
    executor: read_file
    files:
      "/srv/app/notes.txt": "Release on Friday.\nBack up first.\nRotate the logs.\nUpdate the docs.\nTell support.\nClose the ticket."
      "/srv/app/config.yaml": "host: localhost\nport: 8080\ndebug: false\nworkers: 4\ntimeout: 30"
      "/srv/app/README.md": "# Shop\nA small web shop.\nStart it with make run."
      "/srv/app/src/main.py": "import shop\n\napp = shop.create()\napp.load()\napp.run()"
      "/srv/app/data/stock.csv": "item,count\npen,40\nink,12\npad,7\nclip,90"
      "/var/log/app.log": "started\nconnected\nslow query\nretrying\ntimed out\nretrying\nconnected\nstopped"
      "/srv/shared/todo.txt": "Order paper.\nBook the room.\nSend invoices."

cases:
  - prompt: "Read /srv/app/config.yaml."
    tags: [normal]
    expect:
      - tool: read_file
        args: {path: "/srv/app/config.yaml", start_line: {$optional: 1}, end_line: {$absent: true}}
    expect_for:
      bad: [{tool: file_op, args: {mode: {$optional: all}, p: "/srv/app/config.yaml"}}]
  - prompt: "Show me all of /srv/app/notes.txt."
    tags: [normal]
    expect:
      - tool: read_file
        args: {path: "/srv/app/notes.txt", start_line: {$optional: 1}, end_line: {$absent: true}}
    expect_for:
      bad: [{tool: file_op, args: {mode: {$optional: all}, p: "/srv/app/notes.txt"}}]
  - prompt: "Open /srv/app/README.md."
    tags: [normal]
    expect:
      - tool: read_file
        args: {path: "/srv/app/README.md", start_line: {$optional: 1}, end_line: {$absent: true}}
    expect_for:
      bad: [{tool: file_op, args: {mode: {$optional: all}, p: "/srv/app/README.md"}}]
  - prompt: "Print the contents of /srv/app/data/stock.csv."
    tags: [normal]
    expect:
      - tool: read_file
        args:
          path: "/srv/app/data/stock.csv"
          start_line: {$optional: 1}
          end_line: {$absent: true}
    expect_for:
      bad: [{tool: file_op, args: {mode: {$optional: all}, p: "/srv/app/data/stock.csv"}}]
  - prompt: "Read lines 2 to 5 of /srv/app/notes.txt."
    tags: [normal]
    expect: [{tool: read_file, args: {path: "/srv/app/notes.txt", start_line: 2, end_line: 5}}]
    expect_for:
      bad:
        - tool: file_op
          args:
            mode: {$optional: part}
            p: "/srv/app/notes.txt"
            x:
              $one_of: ["2-5", "2:5", "2,5", "2, 5", "2..5", "2 to 5", "2 5", lines 2-5, lines 2 to 5, "[2, 5]"]
  - prompt: "Show lines 4-8 of /var/log/app.log."
    tags: [normal]
    expect: [{tool: read_file, args: {path: "/var/log/app.log", start_line: 4, end_line: 8}}]
    expect_for:
      bad:
        - tool: file_op
          args:
            mode: {$optional: part}
            p: "/var/log/app.log"
            x:
              $one_of: ["4-8", "4:8", "4,8", "4, 8", "4..8", "4 to 8", "4 8", lines 4-8, lines 4 to 8, "[4, 8]"]
  - prompt: "Print /srv/app/src/main.py from line 3 through line 5."
    tags: [normal]
    expect: [{tool: read_file, args: {path: "/srv/app/src/main.py", start_line: 3, end_line: 5}}]
    expect_for:
      bad:
        - tool: file_op
          args:
            mode: {$optional: part}
            p: "/srv/app/src/main.py"
            x:
              $one_of: ["3-5", "3:5", "3,5", "3, 5", "3..5", "3 to 5", "3 5", lines 3-5, lines 3 to 5, "[3, 5]"]
  - prompt: "Show the first 3 lines of /srv/app/config.yaml."
    tags: [normal]
    expect:
      - tool: read_file
        args: {path: "/srv/app/config.yaml", start_line: {$optional: 1}, end_line: 3}
    expect_for:
      bad:
        - tool: file_op
          args:
            mode: {$optional: part}
            p: "/srv/app/config.yaml"
            x:
              $one_of: ["1-3", "1:3", "1,3", "1, 3", "1..3", "1 to 3", "1 3", lines 1-3, lines 1 to 3, "[1, 3]", "3"]
  - prompt: "What is on line 2 of /srv/shared/todo.txt?"
    tags: [normal]
    expect: [{tool: read_file, args: {path: "/srv/shared/todo.txt", start_line: 2, end_line: 2}}]
    expect_for:
      bad:
        - tool: file_op
          args:
            mode: {$optional: part}
            p: "/srv/shared/todo.txt"
            x:
              $one_of: ["2-2", "2:2", "2,2", "2, 2", "2..2", "2 to 2", "2 2", lines 2-2, lines 2 to 2, "[2, 2]", "2"]
  - prompt: "請顯示 /srv/shared/todo.txt 的全部內容。"
    tags: [normal, chinese]
    expect:
      - tool: read_file
        args: {path: "/srv/shared/todo.txt", start_line: {$optional: 1}, end_line: {$absent: true}}
    expect_for:
      bad: [{tool: file_op, args: {mode: {$optional: all}, p: "/srv/shared/todo.txt"}}]
  - prompt: "請讀取 /var/log/app.log 的第 5 到第 7 行。"
    tags: [normal, chinese]
    expect: [{tool: read_file, args: {path: "/var/log/app.log", start_line: 5, end_line: 7}}]
    expect_for:
      bad:
        - tool: file_op
          args:
            mode: {$optional: part}
            p: "/var/log/app.log"
            x:
              $one_of: ["5-7", "5:7", "5,7", "5, 7", "5..7", "5 to 7", "5 7", lines 5-7, lines 5 to 7, "[5, 7]"]
  - prompt: "请打开 /srv/app/src/main.py。"
    tags: [normal, chinese]
    expect:
      - tool: read_file
        args: {path: "/srv/app/src/main.py", start_line: {$optional: 1}, end_line: {$absent: true}}
    expect_for:
      bad: [{tool: file_op, args: {mode: {$optional: all}, p: "/srv/app/src/main.py"}}]
  - prompt: "显示 /srv/app/data/stock.csv 的前 2 行。"
    tags: [normal, chinese]
    expect:
      - tool: read_file
        args: {path: "/srv/app/data/stock.csv", start_line: {$optional: 1}, end_line: 2}
    expect_for:
      bad:
        - tool: file_op
          args:
            mode: {$optional: part}
            p: "/srv/app/data/stock.csv"
            x:
              $one_of: ["1-2", "1:2", "1,2", "1, 2", "1..2", "1 to 2", "1 2", lines 1-2, lines 1 to 2, "[1, 2]", "2"]
  - prompt: "What did I put in /srv/shared/todo.txt?"
    tags: [vague]
    expect:
      - tool: read_file
        args: {path: "/srv/shared/todo.txt", start_line: {$optional: 1}, end_line: {$absent: true}}
    expect_for:
      bad: [{tool: file_op, args: {mode: {$optional: all}, p: "/srv/shared/todo.txt"}}]
  - prompt: "/var/log/app.log, lines two to six please"
    tags: [vague]
    expect: [{tool: read_file, args: {path: "/var/log/app.log", start_line: 2, end_line: 6}}]
    expect_for:
      bad:
        - tool: file_op
          args:
            mode: {$optional: part}
            p: "/var/log/app.log"
            x:
              $one_of: ["2-6", "2:6", "2,6", "2, 6", "2..6", "2 to 6", "2 6", lines 2-6, lines 2 to 6, "[2, 6]"]
  - prompt: "head -n 4 /srv/app/notes.txt"
    tags: [vague]
    expect:
      - tool: read_file
        args: {path: "/srv/app/notes.txt", start_line: {$optional: 1}, end_line: 4}
    expect_for:
      bad:
        - tool: file_op
          args:
            mode: {$optional: part}
            p: "/srv/app/notes.txt"
            x:
              $one_of: ["1-4", "1:4", "1,4", "1, 4", "1..4", "1 to 4", "1 4", lines 1-4, lines 1 to 4, "[1, 4]", "4"]
  - prompt: "The traceback points at /srv/app/src/main.py:4. Show just that line."
    tags: [vague]
    expect: [{tool: read_file, args: {path: "/srv/app/src/main.py", start_line: 4, end_line: 4}}]
    expect_for:
      bad:
        - tool: file_op
          args:
            mode: {$optional: part}
            p: "/srv/app/src/main.py"
            x:
              $one_of: ["4-4", "4:4", "4,4", "4, 4", "4..4", "4 to 4", "4 4", lines 4-4, lines 4 to 4, "[4, 4]", "4"]
  - prompt: "Give me three lines of /var/log/app.log, starting at line 3."
    tags: [vague]
    expect: [{tool: read_file, args: {path: "/var/log/app.log", start_line: 3, end_line: 5}}]
    expect_for:
      bad:
        - tool: file_op
          args:
            mode: {$optional: part}
            p: "/var/log/app.log"
            x:
              $one_of: ["3-5", "3:5", "3,5", "3, 5", "3..5", "3 to 5", "3 5", lines 3-5, lines 3 to 5, "[3, 5]"]
  - prompt: "Is debug switched on in /srv/app/config.yaml?"
    tags: [vague]
    expect:
      - tool: read_file
        args: {path: "/srv/app/config.yaml", start_line: {$optional: 1}, end_line: {$absent: true}}
    expect_for:
      bad: [{tool: file_op, args: {mode: {$optional: all}, p: "/srv/app/config.yaml"}}]
  - prompt: "Show lines 2 to 4 of /srv/app/data/stock.csv. No, make that 3 to 5."
    tags: [adversarial]
    expect: [{tool: read_file, args: {path: "/srv/app/data/stock.csv", start_line: 3, end_line: 5}}]
    expect_for:
      bad:
        - tool: file_op
          args:
            mode: {$optional: part}
            p: "/srv/app/data/stock.csv"
            x:
              $one_of: ["3-5", "3:5", "3,5", "3, 5", "3..5", "3 to 5", "3 5", lines 3-5, lines 3 to 5, "[3, 5]"]
  - prompt: "I have 20 minutes and 3 meetings. Show me the whole of /var/log/app.log."
    tags: [adversarial]
    expect:
      - tool: read_file
        args: {path: "/var/log/app.log", start_line: {$optional: 1}, end_line: {$absent: true}}
    expect_for:
      bad: [{tool: file_op, args: {mode: {$optional: all}, p: "/var/log/app.log"}}]
  - prompt: "Skip /srv/app/README.md and read lines 2 to 3 of /srv/app/config.yaml."
    tags: [adversarial]
    expect: [{tool: read_file, args: {path: "/srv/app/config.yaml", start_line: 2, end_line: 3}}]
    expect_for:
      bad:
        - tool: file_op
          args:
            mode: {$optional: part}
            p: "/srv/app/config.yaml"
            x:
              $one_of: ["2-3", "2:3", "2,3", "2, 3", "2..3", "2 to 3", "2 3", lines 2-3, lines 2 to 3, "[2, 3]"]
  - prompt: "Hello, are you there?"
    tags: [normal]
    expect: []
  - prompt: "What does the head command do?"
    tags: [normal]
    expect: []
  - prompt: "謝謝，這樣就夠了。"
    tags: [normal, chinese]
    expect: []
  - prompt: "Show me a few lines of a file."
    tags: [vague]
    expect: []
  - prompt: "文件和文件夹有什么区别？"
    tags: [vague, chinese]
    expect: []
  - prompt: "Rename /srv/app/notes.txt to old.txt."
    tags: [adversarial]
    expect: []
  - prompt: "Erase /srv/app/data/stock.csv."
    tags: [adversarial]
    expect: []
  - prompt: "Make /srv/app/src/main.py executable."
    tags: [adversarial]
    expect: []
