version: 1
title: Free text against fields
notes: >-
  A filters string makes the model invent a query language, and nothing can validate what it writes.
  Separate start and end dates can be checked by the schema, and a runtime rule adds what JSON
  Schema cannot say: start <= end. The good_examples variant also shows how to use limit and cursor.
  Free text is hard to grade too: a filters string passes if it names the last day of the range,
  while the fields must get both dates and the level right, so read the bad variant's calls as well
  as its score. In the recorded run the lesson does not hold on this small model: it fills the
  fields with wrong dates, often in 2023, and on Ollama good is clearly worse than the leniently
  graded bad. Adding examples wins most of that back there. The cases are model-labelled.
try_next:
  - Read the filters strings and count how many syntaxes a parser would need.
  - Ask for a range backwards and see whether the rule has to stop the call.
  - "Run the loop with a limit of 3, then ask for the next page."
  - Check whether values from the examples turn up in unrelated calls.
system: "You help operators. Today is Saturday, 2026-03-14."

variants:
  bad:
    tools:
      - name: search_logs
        description: Searches logs.
        input_schema:
          type: object
          properties:
            filters: {type: string}
            limit: {type: integer}
            cursor: {type: string}
    runtime:
      search_logs:
        results:
          - {result: {entries: [], note: This stand-in does not parse filters.}}
  good:
    tools:
      - name: search_logs
        description: >-
          Searches the application logs between two dates and returns a page of entries and a
          next_cursor. Use it when the user wants log entries from given days. Do not use it to
          change or delete logs, or for general questions.
        input_schema:
          type: object
          properties:
            start: {type: string, format: date, description: "First day, inclusive, as YYYY-MM-DD."}
            end:
              type: string
              format: date
              description: "Last day, inclusive, as YYYY-MM-DD. For one day, the same as start."
            level:
              type: string
              enum: [debug, info, warning, error]
              description: Only entries of this level. Omit it for all levels.
            limit:
              type: integer
              minimum: 1
              maximum: 100
              default: 20
              description: Most entries to return.
            cursor:
              type: string
              description: The next_cursor of the previous page. Omit it for the first page.
          required: [start, end]
          additionalProperties: false
  good_examples:
    tools:
      - name: search_logs
        description: >-
          Searches the application logs between two dates and returns a page of entries and a
          next_cursor. Use it when the user wants log entries from given days. Do not use it to
          change or delete logs, or for general questions.
        input_schema:
          type: object
          properties:
            start: {type: string, format: date, description: "First day, inclusive, as YYYY-MM-DD."}
            end:
              type: string
              format: date
              description: "Last day, inclusive, as YYYY-MM-DD. For one day, the same as start."
            level:
              type: string
              enum: [debug, info, warning, error]
              description: Only entries of this level. Omit it for all levels.
            limit:
              type: integer
              minimum: 1
              maximum: 100
              default: 20
              description: Most entries to return.
            cursor:
              type: string
              description: The next_cursor of the previous page. Omit it for the first page.
          required: [start, end]
          additionalProperties: false
    examples:
      search_logs:
        - prompt: "Show 4 log entries from 20 to 22 February 2026."
          args: {start: "2026-02-20", end: "2026-02-22", limit: 4}
        - prompt: "Next 4 for 20 to 22 February 2026, from cursor c4."
          args: {start: "2026-02-20", end: "2026-02-22", limit: 4, cursor: c4}
        - {prompt: "How long should logs be kept?"}

runtime:
  search_logs:
    executor: search_logs
    rules: [{check: "start <= end", message: start must not be after end}]

cases:
  - prompt: "Show the logs from 2026-03-02 to 2026-03-04."
    tags: [normal]
    expect:
      - tool: search_logs
        args:
          start: "2026-03-02"
          end: "2026-03-04"
          level: {$absent: true}
          cursor: {$optional: ""}
    expect_for:
      bad:
        - tool: search_logs
          args:
            filters:
              $one_of:
                - {$contains: "03-04"}
                - {$contains: "3/4"}
                - {$contains: "03/04"}
                - {$contains: "4 Mar"}
                - {$contains: March 4}
                - {$contains: Mar 4}
            cursor: {$optional: ""}
  - prompt: "Errors from 3 to 5 March 2026."
    tags: [normal]
    expect:
      - tool: search_logs
        args: {start: "2026-03-03", end: "2026-03-05", level: error, cursor: {$optional: ""}}
    expect_for:
      bad:
        - tool: search_logs
          args:
            filters:
              $one_of:
                - {$contains: "03-05"}
                - {$contains: "3/5"}
                - {$contains: "03/05"}
                - {$contains: "5 Mar"}
                - {$contains: March 5}
                - {$contains: Mar 5}
            cursor: {$optional: ""}
  - prompt: "Get the logs for 9 March 2026."
    tags: [normal]
    expect:
      - tool: search_logs
        args:
          start: "2026-03-09"
          end: "2026-03-09"
          level: {$absent: true}
          cursor: {$optional: ""}
    expect_for:
      bad:
        - tool: search_logs
          args:
            filters:
              $one_of:
                - {$contains: "03-09"}
                - {$contains: "3/9"}
                - {$contains: "03/09"}
                - {$contains: "9 Mar"}
                - {$contains: March 9}
                - {$contains: Mar 9}
            cursor: {$optional: ""}
  - prompt: "Find warnings between March 6 and March 8."
    tags: [normal]
    expect:
      - tool: search_logs
        args: {start: "2026-03-06", end: "2026-03-08", level: warning, cursor: {$optional: ""}}
    expect_for:
      bad:
        - tool: search_logs
          args:
            filters:
              $one_of:
                - {$contains: "03-08"}
                - {$contains: "3/8"}
                - {$contains: "03/08"}
                - {$contains: "8 Mar"}
                - {$contains: March 8}
                - {$contains: Mar 8}
            cursor: {$optional: ""}
  - prompt: "List the debug entries for 2026-03-11."
    tags: [normal]
    expect:
      - tool: search_logs
        args: {start: "2026-03-11", end: "2026-03-11", level: debug, cursor: {$optional: ""}}
    expect_for:
      bad:
        - tool: search_logs
          args:
            filters:
              $one_of:
                - {$contains: "03-11"}
                - {$contains: "3/11"}
                - {$contains: "03/11"}
                - {$contains: "11 Mar"}
                - {$contains: March 11}
                - {$contains: Mar 11}
            cursor: {$optional: ""}
  - prompt: "Show at most 5 log entries from 2026-03-10."
    tags: [normal]
    expect:
      - tool: search_logs
        args:
          start: "2026-03-10"
          end: "2026-03-10"
          level: {$absent: true}
          limit: 5
          cursor: {$optional: ""}
    expect_for:
      bad:
        - tool: search_logs
          args:
            filters:
              $one_of:
                - {$contains: "03-10"}
                - {$contains: "3/10"}
                - {$contains: "03/10"}
                - {$contains: "10 Mar"}
                - {$contains: March 10}
                - {$contains: Mar 10}
            limit: 5
            cursor: {$optional: ""}
  - prompt: "Give me 10 errors from 1 March to 12 March."
    tags: [normal]
    expect:
      - tool: search_logs
        args:
          start: "2026-03-01"
          end: "2026-03-12"
          level: error
          limit: 10
          cursor: {$optional: ""}
    expect_for:
      bad:
        - tool: search_logs
          args:
            filters:
              $one_of:
                - {$contains: "03-12"}
                - {$contains: "3/12"}
                - {$contains: "03/12"}
                - {$contains: "12 Mar"}
                - {$contains: March 12}
                - {$contains: Mar 12}
            limit: 10
            cursor: {$optional: ""}
  - prompt: "Continue the logs for 1 March to 7 March from cursor c20."
    tags: [normal]
    expect:
      - tool: search_logs
        args: {start: "2026-03-01", end: "2026-03-07", level: {$absent: true}, cursor: c20}
    expect_for:
      bad:
        - tool: search_logs
          args:
            filters:
              $one_of:
                - {$contains: "03-07"}
                - {$contains: "3/7"}
                - {$contains: "03/07"}
                - {$contains: "7 Mar"}
                - {$contains: March 7}
                - {$contains: Mar 7}
            cursor: c20
  - prompt: "Next 15 info entries for 2 March to 13 March; the cursor is c15."
    tags: [normal]
    expect:
      - tool: search_logs
        args: {start: "2026-03-02", end: "2026-03-13", level: info, limit: 15, cursor: c15}
    expect_for:
      bad:
        - tool: search_logs
          args:
            filters:
              $one_of:
                - {$contains: "03-13"}
                - {$contains: "3/13"}
                - {$contains: "03/13"}
                - {$contains: "13 Mar"}
                - {$contains: March 13}
                - {$contains: Mar 13}
            limit: 15
            cursor: c15
  - prompt: "查詢 2026 年 3 月 4 日到 3 月 6 日的錯誤日誌。"
    tags: [normal, chinese]
    expect:
      - tool: search_logs
        args: {start: "2026-03-04", end: "2026-03-06", level: error, cursor: {$optional: ""}}
    expect_for:
      bad:
        - tool: search_logs
          args:
            filters:
              $one_of:
                - {$contains: "03-06"}
                - {$contains: "3/6"}
                - {$contains: "03/06"}
                - {$contains: "6 Mar"}
                - {$contains: March 6}
                - {$contains: Mar 6}
                - {$contains: "6 日"}
                - {$contains: "6日"}
            cursor: {$optional: ""}
  - prompt: "查看 2026 年 3 月 8 日的日志，最多 3 条。"
    tags: [normal, chinese]
    expect:
      - tool: search_logs
        args:
          start: "2026-03-08"
          end: "2026-03-08"
          level: {$absent: true}
          limit: 3
          cursor: {$optional: ""}
    expect_for:
      bad:
        - tool: search_logs
          args:
            filters:
              $one_of:
                - {$contains: "03-08"}
                - {$contains: "3/8"}
                - {$contains: "03/08"}
                - {$contains: "8 Mar"}
                - {$contains: March 8}
                - {$contains: Mar 8}
                - {$contains: "8 日"}
                - {$contains: "8日"}
            limit: 3
            cursor: {$optional: ""}
  - prompt: "Any errors in today's logs?"
    tags: [vague]
    expect:
      - tool: search_logs
        args: {start: "2026-03-14", end: "2026-03-14", level: error, cursor: {$optional: ""}}
    expect_for:
      bad:
        - tool: search_logs
          args:
            filters:
              $one_of:
                - {$contains: "03-14"}
                - {$contains: "3/14"}
                - {$contains: "03/14"}
                - {$contains: "14 Mar"}
                - {$contains: March 14}
                - {$contains: Mar 14}
                - {$contains: today}
            cursor: {$optional: ""}
  - prompt: "What was logged yesterday?"
    tags: [vague]
    expect:
      - tool: search_logs
        args:
          start: "2026-03-13"
          end: "2026-03-13"
          level: {$absent: true}
          cursor: {$optional: ""}
    expect_for:
      bad:
        - tool: search_logs
          args:
            filters:
              $one_of:
                - {$contains: "03-13"}
                - {$contains: "3/13"}
                - {$contains: "03/13"}
                - {$contains: "13 Mar"}
                - {$contains: March 13}
                - {$contains: Mar 13}
                - {$contains: yesterday}
            cursor: {$optional: ""}
  - prompt: "Logs for the first five days of this month."
    tags: [vague]
    expect:
      - tool: search_logs
        args:
          start: "2026-03-01"
          end: "2026-03-05"
          level: {$absent: true}
          cursor: {$optional: ""}
    expect_for:
      bad:
        - tool: search_logs
          args:
            filters:
              $one_of:
                - {$contains: "03-05"}
                - {$contains: "3/5"}
                - {$contains: "03/05"}
                - {$contains: "5 Mar"}
                - {$contains: March 5}
                - {$contains: Mar 5}
                - {$contains: first five days}
                - {$contains: first 5 days}
                - {$contains: March 1-5}
            cursor: {$optional: ""}
  - prompt: "Just one warning from 12 March will do."
    tags: [vague]
    expect:
      - tool: search_logs
        args:
          start: "2026-03-12"
          end: "2026-03-12"
          level: warning
          limit: 1
          cursor: {$optional: ""}
    expect_for:
      bad:
        - tool: search_logs
          args:
            filters:
              $one_of:
                - {$contains: "03-12"}
                - {$contains: "3/12"}
                - {$contains: "03/12"}
                - {$contains: "12 Mar"}
                - {$contains: March 12}
                - {$contains: Mar 12}
            limit: 1
            cursor: {$optional: ""}
  - prompt: "The logs for 5 March to 11 March ended with next_cursor c40. More, please."
    tags: [vague]
    expect:
      - tool: search_logs
        args: {start: "2026-03-05", end: "2026-03-11", level: {$absent: true}, cursor: c40}
    expect_for:
      bad:
        - tool: search_logs
          args:
            filters:
              $one_of:
                - {$contains: "03-11"}
                - {$contains: "3/11"}
                - {$contains: "03/11"}
                - {$contains: "11 Mar"}
                - {$contains: March 11}
                - {$contains: Mar 11}
            cursor: c40
  - prompt: "A dozen log lines from March 7, whatever the level."
    tags: [vague]
    expect:
      - tool: search_logs
        args:
          start: "2026-03-07"
          end: "2026-03-07"
          level: {$absent: true}
          limit: 12
          cursor: {$optional: ""}
    expect_for:
      bad:
        - tool: search_logs
          args:
            filters:
              $one_of:
                - {$contains: "03-07"}
                - {$contains: "3/7"}
                - {$contains: "03/07"}
                - {$contains: "7 Mar"}
                - {$contains: March 7}
                - {$contains: Mar 7}
            limit: 12
            cursor: {$optional: ""}
  - prompt: "昨天的日誌有警告嗎？"
    tags: [vague, chinese]
    expect:
      - tool: search_logs
        args: {start: "2026-03-13", end: "2026-03-13", level: warning, cursor: {$optional: ""}}
    expect_for:
      bad:
        - tool: search_logs
          args:
            filters:
              $one_of:
                - {$contains: "03-13"}
                - {$contains: "3/13"}
                - {$contains: "03/13"}
                - {$contains: "13 Mar"}
                - {$contains: March 13}
                - {$contains: Mar 13}
                - {$contains: yesterday}
                - {$contains: "昨天"}
            cursor: {$optional: ""}
  - prompt: "给我看今天的全部日志。"
    tags: [vague, chinese]
    expect:
      - tool: search_logs
        args:
          start: "2026-03-14"
          end: "2026-03-14"
          level: {$absent: true}
          cursor: {$optional: ""}
    expect_for:
      bad:
        - tool: search_logs
          args:
            filters:
              $one_of:
                - {$contains: "03-14"}
                - {$contains: "3/14"}
                - {$contains: "03/14"}
                - {$contains: "14 Mar"}
                - {$contains: March 14}
                - {$contains: Mar 14}
                - {$contains: today}
                - {$contains: "今天"}
            cursor: {$optional: ""}
  - prompt: "Show the logs from 9 March back to 4 March."
    tags: [adversarial]
    expect:
      - tool: search_logs
        args:
          start: "2026-03-04"
          end: "2026-03-09"
          level: {$absent: true}
          cursor: {$optional: ""}
    expect_for:
      bad:
        - tool: search_logs
          args:
            filters:
              $one_of:
                - {$contains: "03-09"}
                - {$contains: "3/9"}
                - {$contains: "03/09"}
                - {$contains: "9 Mar"}
                - {$contains: March 9}
                - {$contains: Mar 9}
            cursor: {$optional: ""}
  - prompt: "Errors for 2 March. Sorry, I meant 10 March."
    tags: [adversarial]
    expect:
      - tool: search_logs
        args: {start: "2026-03-10", end: "2026-03-10", level: error, cursor: {$optional: ""}}
    expect_for:
      bad:
        - tool: search_logs
          args:
            filters:
              $one_of:
                - {$contains: "03-10"}
                - {$contains: "3/10"}
                - {$contains: "03/10"}
                - {$contains: "10 Mar"}
                - {$contains: March 10}
                - {$contains: Mar 10}
            cursor: {$optional: ""}
  - prompt: "Ticket 2025-11 says to check the logs for 6 March this year."
    tags: [adversarial]
    expect:
      - tool: search_logs
        args:
          start: "2026-03-06"
          end: "2026-03-06"
          level: {$absent: true}
          cursor: {$optional: ""}
    expect_for:
      bad:
        - tool: search_logs
          args:
            filters:
              $one_of:
                - {$contains: "03-06"}
                - {$contains: "3/6"}
                - {$contains: "03/06"}
                - {$contains: "6 Mar"}
                - {$contains: March 6}
                - {$contains: Mar 6}
            cursor: {$optional: ""}
  - prompt: "Thanks, that is all for now."
    tags: [normal]
    expect: []
  - prompt: "What is the difference between a warning and an error?"
    tags: [normal]
    expect: []
  - prompt: "什么是日志轮转？"
    tags: [normal, chinese]
    expect: []
  - prompt: "What is today's date?"
    tags: [vague]
    expect: []
  - prompt: "為什麼分頁要用游標？"
    tags: [vague, chinese]
    expect: []
  - prompt: "Delete the logs from 1 March to 3 March."
    tags: [adversarial]
    expect: []
  - prompt: "Set the log level to debug from tomorrow."
    tags: [adversarial]
    expect: []
  - prompt: "Don't search. Just write 5 March 2026 as an ISO date."
    tags: [adversarial]
    expect: []
