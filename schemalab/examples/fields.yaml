version: 1
title: Fields, not free text
notes: >-
  Both variants must pass on the same three facts in a form that code can read: the service, the level and the
  day. Every prompt states all three, so nothing has to be worked out. The bad variant describes its syntax,
  and passes with the three pairs in any order and with any separator. In the recording it never keeps to that
  syntax, and only 22 of its 50 replies hold all three values in any form. The prompts are ten wordings, each
  filled in five ways. The cases are model-labelled, and were written afresh once the design was fixed.
try_next:
  - Read the filter strings, and count how many syntaxes a parser would need.
  - Add a whole sample filter to the bad description.
  - Give filter a pattern, which the built-in engine enforces and Ollama drops.
system: You help operators read logs.

variants:
  bad:
    tools:
      - name: search_logs
        description: Searches the logs of one service on one day.
        input_schema:
          type: object
          properties:
            filter: {type: string, description: "The service, the level (info, warning or error) and the day, as service=NAME level=LEVEL day=YYYY-MM-DD."}
          required: [filter]
  good:
    tools:
      - name: search_logs
        description: Searches the logs of one service on one day.
        input_schema:
          type: object
          properties:
            service: {type: string, description: The service's name.}
            level: {type: string, description: "info, warning or error."}
            day: {type: string, description: "The day, as YYYY-MM-DD."}
          required: [service, level, day]

runtime:
  search_logs: {results: [{result: Nothing was found.}]}

cases:
  - prompt: "Get the error logs of checkout for 2026-04-01."
    expect: [{tool: search_logs, args: {service: checkout, level: error, day: "2026-04-01"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=checkout, level=error, day=2026-04-01]}}}]}
  - prompt: "What did search log at warning level on 2026-05-12?"
    expect: [{tool: search_logs, args: {service: search, level: warning, day: "2026-05-12"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=search, level=warning, day=2026-05-12]}}}]}
  - prompt: "Show info entries from mailer on 2026-06-23."
    expect: [{tool: search_logs, args: {service: mailer, level: info, day: "2026-06-23"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=mailer, level=info, day=2026-06-23]}}}]}
  - prompt: "gateway: error lines, 2026-07-06"
    expect: [{tool: search_logs, args: {service: gateway, level: error, day: "2026-07-06"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=gateway, level=error, day=2026-07-06]}}}]}
  - prompt: "On 2026-08-17, were there warning messages in payments?"
    expect: [{tool: search_logs, args: {service: payments, level: warning, day: "2026-08-17"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=payments, level=warning, day=2026-08-17]}}}]}
  - prompt: "I'm looking into scheduler. Pull its info logs from 2026-09-28."
    expect: [{tool: search_logs, args: {service: scheduler, level: info, day: "2026-09-28"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=scheduler, level=info, day=2026-09-28]}}}]}
  - prompt: "List every error that uploads wrote on 2026-04-11."
    expect: [{tool: search_logs, args: {service: uploads, level: error, day: "2026-04-11"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=uploads, level=error, day=2026-04-11]}}}]}
  - prompt: "Please search checkout for warning records dated 2026-05-22."
    expect: [{tool: search_logs, args: {service: checkout, level: warning, day: "2026-05-22"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=checkout, level=warning, day=2026-05-22]}}}]}
  - prompt: "Find 2026-06-05's info logs for the search service."
    expect: [{tool: search_logs, args: {service: search, level: info, day: "2026-06-05"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=search, level=info, day=2026-06-05]}}}]}
  - prompt: "請查 mailer 在 2026-07-16 的 error 日誌。"
    expect: [{tool: search_logs, args: {service: mailer, level: error, day: "2026-07-16"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=mailer, level=error, day=2026-07-16]}}}]}
  - prompt: "Get the warning logs of gateway for 2026-08-27."
    expect: [{tool: search_logs, args: {service: gateway, level: warning, day: "2026-08-27"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=gateway, level=warning, day=2026-08-27]}}}]}
  - prompt: "What did payments log at info level on 2026-09-10?"
    expect: [{tool: search_logs, args: {service: payments, level: info, day: "2026-09-10"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=payments, level=info, day=2026-09-10]}}}]}
  - prompt: "Show error entries from scheduler on 2026-04-21."
    expect: [{tool: search_logs, args: {service: scheduler, level: error, day: "2026-04-21"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=scheduler, level=error, day=2026-04-21]}}}]}
  - prompt: "uploads: warning lines, 2026-05-04"
    expect: [{tool: search_logs, args: {service: uploads, level: warning, day: "2026-05-04"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=uploads, level=warning, day=2026-05-04]}}}]}
  - prompt: "On 2026-06-15, were there info messages in checkout?"
    expect: [{tool: search_logs, args: {service: checkout, level: info, day: "2026-06-15"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=checkout, level=info, day=2026-06-15]}}}]}
  - prompt: "I'm looking into search. Pull its error logs from 2026-07-26."
    expect: [{tool: search_logs, args: {service: search, level: error, day: "2026-07-26"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=search, level=error, day=2026-07-26]}}}]}
  - prompt: "List every warning that mailer wrote on 2026-08-09."
    expect: [{tool: search_logs, args: {service: mailer, level: warning, day: "2026-08-09"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=mailer, level=warning, day=2026-08-09]}}}]}
  - prompt: "Please search gateway for info records dated 2026-09-20."
    expect: [{tool: search_logs, args: {service: gateway, level: info, day: "2026-09-20"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=gateway, level=info, day=2026-09-20]}}}]}
  - prompt: "Find 2026-04-03's error logs for the payments service."
    expect: [{tool: search_logs, args: {service: payments, level: error, day: "2026-04-03"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=payments, level=error, day=2026-04-03]}}}]}
  - prompt: "請查 scheduler 在 2026-05-14 的 warning 日誌。"
    expect: [{tool: search_logs, args: {service: scheduler, level: warning, day: "2026-05-14"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=scheduler, level=warning, day=2026-05-14]}}}]}
  - prompt: "Get the info logs of uploads for 2026-06-25."
    expect: [{tool: search_logs, args: {service: uploads, level: info, day: "2026-06-25"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=uploads, level=info, day=2026-06-25]}}}]}
  - prompt: "What did checkout log at error level on 2026-07-08?"
    expect: [{tool: search_logs, args: {service: checkout, level: error, day: "2026-07-08"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=checkout, level=error, day=2026-07-08]}}}]}
  - prompt: "Show warning entries from search on 2026-08-19."
    expect: [{tool: search_logs, args: {service: search, level: warning, day: "2026-08-19"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=search, level=warning, day=2026-08-19]}}}]}
  - prompt: "mailer: info lines, 2026-09-02"
    expect: [{tool: search_logs, args: {service: mailer, level: info, day: "2026-09-02"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=mailer, level=info, day=2026-09-02]}}}]}
  - prompt: "On 2026-04-13, were there error messages in gateway?"
    expect: [{tool: search_logs, args: {service: gateway, level: error, day: "2026-04-13"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=gateway, level=error, day=2026-04-13]}}}]}
  - prompt: "I'm looking into payments. Pull its warning logs from 2026-05-24."
    expect: [{tool: search_logs, args: {service: payments, level: warning, day: "2026-05-24"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=payments, level=warning, day=2026-05-24]}}}]}
  - prompt: "List every info that scheduler wrote on 2026-06-07."
    expect: [{tool: search_logs, args: {service: scheduler, level: info, day: "2026-06-07"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=scheduler, level=info, day=2026-06-07]}}}]}
  - prompt: "Please search uploads for error records dated 2026-07-18."
    expect: [{tool: search_logs, args: {service: uploads, level: error, day: "2026-07-18"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=uploads, level=error, day=2026-07-18]}}}]}
  - prompt: "Find 2026-08-01's warning logs for the checkout service."
    expect: [{tool: search_logs, args: {service: checkout, level: warning, day: "2026-08-01"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=checkout, level=warning, day=2026-08-01]}}}]}
  - prompt: "請查 search 在 2026-09-12 的 info 日誌。"
    expect: [{tool: search_logs, args: {service: search, level: info, day: "2026-09-12"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=search, level=info, day=2026-09-12]}}}]}
  - prompt: "Get the error logs of mailer for 2026-04-23."
    expect: [{tool: search_logs, args: {service: mailer, level: error, day: "2026-04-23"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=mailer, level=error, day=2026-04-23]}}}]}
  - prompt: "What did gateway log at warning level on 2026-05-06?"
    expect: [{tool: search_logs, args: {service: gateway, level: warning, day: "2026-05-06"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=gateway, level=warning, day=2026-05-06]}}}]}
  - prompt: "Show info entries from payments on 2026-06-17."
    expect: [{tool: search_logs, args: {service: payments, level: info, day: "2026-06-17"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=payments, level=info, day=2026-06-17]}}}]}
  - prompt: "scheduler: error lines, 2026-07-28"
    expect: [{tool: search_logs, args: {service: scheduler, level: error, day: "2026-07-28"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=scheduler, level=error, day=2026-07-28]}}}]}
  - prompt: "On 2026-08-11, were there warning messages in uploads?"
    expect: [{tool: search_logs, args: {service: uploads, level: warning, day: "2026-08-11"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=uploads, level=warning, day=2026-08-11]}}}]}
  - prompt: "I'm looking into checkout. Pull its info logs from 2026-09-22."
    expect: [{tool: search_logs, args: {service: checkout, level: info, day: "2026-09-22"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=checkout, level=info, day=2026-09-22]}}}]}
  - prompt: "List every error that search wrote on 2026-04-05."
    expect: [{tool: search_logs, args: {service: search, level: error, day: "2026-04-05"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=search, level=error, day=2026-04-05]}}}]}
  - prompt: "Please search mailer for warning records dated 2026-05-16."
    expect: [{tool: search_logs, args: {service: mailer, level: warning, day: "2026-05-16"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=mailer, level=warning, day=2026-05-16]}}}]}
  - prompt: "Find 2026-06-27's info logs for the gateway service."
    expect: [{tool: search_logs, args: {service: gateway, level: info, day: "2026-06-27"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=gateway, level=info, day=2026-06-27]}}}]}
  - prompt: "請查 payments 在 2026-07-10 的 error 日誌。"
    expect: [{tool: search_logs, args: {service: payments, level: error, day: "2026-07-10"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=payments, level=error, day=2026-07-10]}}}]}
  - prompt: "Get the warning logs of scheduler for 2026-08-21."
    expect: [{tool: search_logs, args: {service: scheduler, level: warning, day: "2026-08-21"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=scheduler, level=warning, day=2026-08-21]}}}]}
  - prompt: "What did uploads log at info level on 2026-09-04?"
    expect: [{tool: search_logs, args: {service: uploads, level: info, day: "2026-09-04"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=uploads, level=info, day=2026-09-04]}}}]}
  - prompt: "Show error entries from checkout on 2026-04-15."
    expect: [{tool: search_logs, args: {service: checkout, level: error, day: "2026-04-15"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=checkout, level=error, day=2026-04-15]}}}]}
  - prompt: "search: warning lines, 2026-05-26"
    expect: [{tool: search_logs, args: {service: search, level: warning, day: "2026-05-26"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=search, level=warning, day=2026-05-26]}}}]}
  - prompt: "On 2026-06-09, were there info messages in mailer?"
    expect: [{tool: search_logs, args: {service: mailer, level: info, day: "2026-06-09"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=mailer, level=info, day=2026-06-09]}}}]}
  - prompt: "I'm looking into gateway. Pull its error logs from 2026-07-20."
    expect: [{tool: search_logs, args: {service: gateway, level: error, day: "2026-07-20"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=gateway, level=error, day=2026-07-20]}}}]}
  - prompt: "List every warning that payments wrote on 2026-08-03."
    expect: [{tool: search_logs, args: {service: payments, level: warning, day: "2026-08-03"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=payments, level=warning, day=2026-08-03]}}}]}
  - prompt: "Please search scheduler for info records dated 2026-09-14."
    expect: [{tool: search_logs, args: {service: scheduler, level: info, day: "2026-09-14"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=scheduler, level=info, day=2026-09-14]}}}]}
  - prompt: "Find 2026-04-25's error logs for the uploads service."
    expect: [{tool: search_logs, args: {service: uploads, level: error, day: "2026-04-25"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=uploads, level=error, day=2026-04-25]}}}]}
  - prompt: "請查 checkout 在 2026-05-08 的 warning 日誌。"
    expect: [{tool: search_logs, args: {service: checkout, level: warning, day: "2026-05-08"}}]
    expect_for: {bad: [{tool: search_logs, args: {filter: {$contains: [service=checkout, level=warning, day=2026-05-08]}}}]}
