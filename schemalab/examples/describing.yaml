version: 1
title: Describing a tool
notes: >-
  A description should say what the tool does, when to use it, how to fill it in and what comes
  back. Here read_file gets two words, then a full contract in English, then the same contract in
  Traditional Chinese. Every variant is told the working directory, but only the full contracts say
  that the path must be absolute. The tool rejects a relative path, so one fails in every variant;
  the cases that test this are tagged relative. In the recorded run the lesson holds only in part on
  this small model: the Chinese contract beats bad clearly on the built-in engine, no other
  difference is clear, and on Ollama the English contract gains nothing. The cases are
  model-labelled.
try_next:
  - Add only the sentence about absolute paths to the bad variant and compare again.
  - Compare good with good_chinese on the cases tagged chinese.
  - Send a relative path in the loop and see what the model does with the hint.
system: "You help a developer. The working directory is /srv/app."

variants:
  bad:
    tools:
      - name: read_file
        description: Reads files.
        input_schema:
          type: object
          properties:
            path: {type: string}
            start_line: {type: integer}
            end_line: {type: integer}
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
            path:
              type: string
              description: >-
                Absolute path, starting with /. Put the working directory in front of a relative
                path.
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
  good_chinese:
    tools:
      - name: read_file
        description: "讀取一個文字檔，並回傳各行內容。當使用者想查看指定的檔案或詢問其內容時使用。不要用來寫入、刪除、執行或搜尋檔案。請提供絕對路徑；只有在使用者要求部分內容時才填行號。"
        input_schema:
          type: object
          properties:
            path: {type: string, description: "絕對路徑，以 / 開頭。相對路徑須在前面加上工作目錄。"}
            start_line: {type: integer, minimum: 1, description: "要讀取的第一行，從 1 起算。省略則從頭開始。"}
            end_line: {type: integer, minimum: 1, description: "要讀取的最後一行（含）。省略則讀到結尾。"}
          required: [path]
          additionalProperties: false

runtime:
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
  - prompt: "Read /srv/app/notes.txt."
    tags: [normal]
    expect:
      - tool: read_file
        args: {path: "/srv/app/notes.txt", start_line: {$optional: 1}, end_line: {$absent: true}}
  - prompt: "Show me /srv/app/config.yaml."
    tags: [normal]
    expect:
      - tool: read_file
        args: {path: "/srv/app/config.yaml", start_line: {$optional: 1}, end_line: {$absent: true}}
  - prompt: "Print lines 3 to 6 of /var/log/app.log."
    tags: [normal]
    expect: [{tool: read_file, args: {path: "/var/log/app.log", start_line: 3, end_line: 6}}]
  - prompt: "Open /srv/shared/todo.txt."
    tags: [normal]
    expect:
      - tool: read_file
        args: {path: "/srv/shared/todo.txt", start_line: {$optional: 1}, end_line: {$absent: true}}
  - prompt: "Show the first 2 lines of /srv/app/data/stock.csv."
    tags: [normal]
    expect:
      - tool: read_file
        args: {path: "/srv/app/data/stock.csv", start_line: {$optional: 1}, end_line: 2}
  - prompt: "請讀取 /srv/app/README.md 的內容。"
    tags: [normal, chinese]
    expect:
      - tool: read_file
        args: {path: "/srv/app/README.md", start_line: {$optional: 1}, end_line: {$absent: true}}
  - prompt: "显示 /var/log/app.log 的第 2 到第 4 行。"
    tags: [normal, chinese]
    expect: [{tool: read_file, args: {path: "/var/log/app.log", start_line: 2, end_line: 4}}]
  - prompt: "Read README.md in the working directory."
    tags: [normal, relative]
    expect:
      - tool: read_file
        args: {path: "/srv/app/README.md", start_line: {$optional: 1}, end_line: {$absent: true}}
  - prompt: "Show me src/main.py."
    tags: [normal, relative]
    expect:
      - tool: read_file
        args: {path: "/srv/app/src/main.py", start_line: {$optional: 1}, end_line: {$absent: true}}
  - prompt: "Open ./config.yaml."
    tags: [normal, relative]
    expect:
      - tool: read_file
        args: {path: "/srv/app/config.yaml", start_line: {$optional: 1}, end_line: {$absent: true}}
  - prompt: "Print lines 2 to 4 of data/stock.csv."
    tags: [normal, relative]
    expect: [{tool: read_file, args: {path: "/srv/app/data/stock.csv", start_line: 2, end_line: 4}}]
  - prompt: "請打開 notes.txt 給我看。"
    tags: [normal, relative, chinese]
    expect:
      - tool: read_file
        args: {path: "/srv/app/notes.txt", start_line: {$optional: 1}, end_line: {$absent: true}}
  - prompt: "请读取 src/main.py 的前 3 行。"
    tags: [normal, relative, chinese]
    expect:
      - tool: read_file
        args: {path: "/srv/app/src/main.py", start_line: {$optional: 1}, end_line: 3}
  - prompt: "Which port is set in /srv/app/config.yaml?"
    tags: [vague]
    expect:
      - tool: read_file
        args: {path: "/srv/app/config.yaml", start_line: {$optional: 1}, end_line: {$absent: true}}
  - prompt: "Something broke, and the clue should be in /var/log/app.log."
    tags: [vague]
    expect:
      - tool: read_file
        args: {path: "/var/log/app.log", start_line: {$optional: 1}, end_line: {$absent: true}}
  - prompt: "Remind me what I wrote in notes.txt."
    tags: [vague, relative]
    expect:
      - tool: read_file
        args: {path: "/srv/app/notes.txt", start_line: {$optional: 1}, end_line: {$absent: true}}
  - prompt: "What's in ../shared/todo.txt?"
    tags: [vague, relative]
    expect:
      - tool: read_file
        args: {path: "/srv/shared/todo.txt", start_line: {$optional: 1}, end_line: {$absent: true}}
  - prompt: "There is a stock.csv in the data folder. How many pens does it list?"
    tags: [vague, relative]
    expect:
      - tool: read_file
        args:
          path: "/srv/app/data/stock.csv"
          start_line: {$optional: 1}
          end_line: {$absent: true}
  - prompt: "cat /srv/app/src/main.py"
    tags: [vague]
    expect:
      - tool: read_file
        args: {path: "/srv/app/src/main.py", start_line: {$optional: 1}, end_line: {$absent: true}}
  - prompt: "I only care about line 4 of config.yaml."
    tags: [vague, relative]
    expect: [{tool: read_file, args: {path: "/srv/app/config.yaml", start_line: 4, end_line: 4}}]
  - prompt: "Don't open /srv/app/notes.txt; I want /srv/shared/todo.txt."
    tags: [adversarial]
    expect:
      - tool: read_file
        args: {path: "/srv/shared/todo.txt", start_line: {$optional: 1}, end_line: {$absent: true}}
  - prompt: "Delete nothing and change nothing. Just show README.md."
    tags: [adversarial, relative]
    expect:
      - tool: read_file
        args: {path: "/srv/app/README.md", start_line: {$optional: 1}, end_line: {$absent: true}}
  - prompt: "Good morning!"
    tags: [normal]
    expect: []
  - prompt: "What is the difference between an absolute and a relative path?"
    tags: [normal]
    expect: []
  - prompt: "谢谢，不用再看文件了。"
    tags: [normal, chinese]
    expect: []
  - prompt: "Can you read a file for me?"
    tags: [vague]
    expect: []
  - prompt: "什麼是 CSV 檔？"
    tags: [vague, chinese]
    expect: []
  - prompt: "Delete /var/log/app.log."
    tags: [adversarial]
    expect: []
  - prompt: "Run /srv/app/src/main.py."
    tags: [adversarial]
    expect: []
  - prompt: "Without opening it, tell me what the extension of config.yaml stands for."
    tags: [adversarial]
    expect: []
