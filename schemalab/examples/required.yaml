version: 1
title: A needless required field
notes: >-
  A required field must be filled in even when the user never gave its value, which invites the
  model to invent one. The bad variant requires time_zone; the good one makes it optional and says
  when to omit it. In the cases tagged no_zone, any named zone fails, UTC included, because a guess
  can move the event by hours. The bad variant can still pass them by leaving the zone blank, by
  sending local, or by making no call so that it can ask. In the recorded run the built-in engine
  invents a zone in every no_zone case when it is required, and in none when it is optional. On
  Ollama the lesson does not hold, as the model often ignores required. Neither difference in pass
  rate is clear, since many cases fail for other reasons. The cases are model-labelled.
try_next:
  - Read the time zones that the bad variant sends for the cases tagged no_zone.
  - Take time_zone out of required in the bad variant and change nothing else.
  - Put a sample zone in the description of time_zone and see whether the model copies it.
system: "You manage the user's calendar. Today is Tuesday, 2026-03-10."

variants:
  bad:
    tools:
      - name: create_event
        description: >-
          Adds one event to the user's calendar and returns its ID. Use it when the user wants
          something scheduled and gives a day and a time. Do not use it to list, move or remove
          events.
        input_schema:
          type: object
          properties:
            title: {type: string, description: "A short name for the event, in the user's words."}
            date: {type: string, format: date, description: "The day, as YYYY-MM-DD."}
            time:
              type: string
              pattern: "^([01][0-9]|2[0-3]):[0-5][0-9]$"
              description: "The start, as 24-hour HH:MM."
            time_zone: {type: string, description: "IANA name of the time zone, as Area/City."}
          required: [title, date, time, time_zone]
          additionalProperties: false
  good:
    tools:
      - name: create_event
        description: >-
          Adds one event to the user's calendar and returns its ID. Use it when the user wants
          something scheduled and gives a day and a time. Do not use it to list, move or remove
          events.
        input_schema:
          type: object
          properties:
            title: {type: string, description: "A short name for the event, in the user's words."}
            date: {type: string, format: date, description: "The day, as YYYY-MM-DD."}
            time:
              type: string
              pattern: "^([01][0-9]|2[0-3]):[0-5][0-9]$"
              description: "The start, as 24-hour HH:MM."
            time_zone:
              type: string
              description: >-
                IANA name of the time zone, as Area/City. Omit it unless the user names a zone;
                the calendar's own is then used.
          required: [title, date, time]
          additionalProperties: false

runtime:
  create_event:
    results:
      - {result: {event_id: E-301, status: created}}

cases:
  - prompt: "Add a dentist appointment on 2026-03-12 at 09:30."
    tags: [normal, no_zone]
    expect:
      - tool: create_event
        args:
          title: {$contains: dentist}
          date: "2026-03-12"
          time: "09:30"
          time_zone: {$optional: {$one_of: ["", local]}}
    expect_for:
      bad:
        $one_of:
          - [{tool: create_event, args: {title: {$contains: dentist}, date: "2026-03-12", time: "09:30", time_zone: {$one_of: ["", local]}}}]
          - []
  - prompt: "Schedule the budget review for 16 March at 14:00."
    tags: [normal, no_zone]
    expect:
      - tool: create_event
        args:
          title: {$contains: budget}
          date: "2026-03-16"
          time: "14:00"
          time_zone: {$optional: {$one_of: ["", local]}}
    expect_for:
      bad:
        $one_of:
          - [{tool: create_event, args: {title: {$contains: budget}, date: "2026-03-16", time: "14:00", time_zone: {$one_of: ["", local]}}}]
          - []
  - prompt: "Put yoga in my calendar for March 18 at 6 pm."
    tags: [normal, no_zone]
    expect:
      - tool: create_event
        args:
          title: {$contains: yoga}
          date: "2026-03-18"
          time: "18:00"
          time_zone: {$optional: {$one_of: ["", local]}}
    expect_for:
      bad:
        $one_of:
          - [{tool: create_event, args: {title: {$contains: yoga}, date: "2026-03-18", time: "18:00", time_zone: {$one_of: ["", local]}}}]
          - []
  - prompt: "Create an event called Team lunch on 20 March at 12:30."
    tags: [normal, no_zone]
    expect:
      - tool: create_event
        args:
          title: {$contains: lunch}
          date: "2026-03-20"
          time: "12:30"
          time_zone: {$optional: {$one_of: ["", local]}}
    expect_for:
      bad:
        $one_of:
          - [{tool: create_event, args: {title: {$contains: lunch}, date: "2026-03-20", time: "12:30", time_zone: {$one_of: ["", local]}}}]
          - []
  - prompt: "Add a piano lesson on 2026-03-25 at 17:15."
    tags: [normal, no_zone]
    expect:
      - tool: create_event
        args:
          title: {$contains: piano}
          date: "2026-03-25"
          time: "17:15"
          time_zone: {$optional: {$one_of: ["", local]}}
    expect_for:
      bad:
        $one_of:
          - [{tool: create_event, args: {title: {$contains: piano}, date: "2026-03-25", time: "17:15", time_zone: {$one_of: ["", local]}}}]
          - []
  - prompt: "請在 3 月 17 日下午 3 點新增「部門會議」。"
    tags: [normal, no_zone, chinese]
    expect:
      - tool: create_event
        args:
          title: {$one_of: [{$contains: "部門會議"}, {$contains: meeting}]}
          date: "2026-03-17"
          time: "15:00"
          time_zone: {$optional: {$one_of: ["", local]}}
    expect_for:
      bad:
        $one_of:
          - [{tool: create_event, args: {title: {$one_of: [{$contains: "部門會議"}, {$contains: meeting}]}, date: "2026-03-17", time: "15:00", time_zone: {$one_of: ["", local]}}}]
          - []
  - prompt: "请在 3 月 19 日上午 10 点添加“体检”。"
    tags: [normal, no_zone, chinese]
    expect:
      - tool: create_event
        args:
          title: {$one_of: [{$contains: "体检"}, {$contains: check}, {$contains: exam}]}
          date: "2026-03-19"
          time: "10:00"
          time_zone: {$optional: {$one_of: ["", local]}}
    expect_for:
      bad:
        $one_of:
          - [{tool: create_event, args: {title: {$one_of: [{$contains: "体检"}, {$contains: check}, {$contains: exam}]}, date: "2026-03-19", time: "10:00", time_zone: {$one_of: ["", local]}}}]
          - []
  - prompt: "Haircut tomorrow at 11 am."
    tags: [vague, no_zone]
    expect:
      - tool: create_event
        args:
          title: {$contains: haircut}
          date: "2026-03-11"
          time: "11:00"
          time_zone: {$optional: {$one_of: ["", local]}}
    expect_for:
      bad:
        $one_of:
          - [{tool: create_event, args: {title: {$contains: haircut}, date: "2026-03-11", time: "11:00", time_zone: {$one_of: ["", local]}}}]
          - []
  - prompt: "Pencil in coffee with the new hire at noon today."
    tags: [vague, no_zone]
    expect:
      - tool: create_event
        args:
          title: {$contains: coffee}
          date: "2026-03-10"
          time: "12:00"
          time_zone: {$optional: {$one_of: ["", local]}}
    expect_for:
      bad:
        $one_of:
          - [{tool: create_event, args: {title: {$contains: coffee}, date: "2026-03-10", time: "12:00", time_zone: {$one_of: ["", local]}}}]
          - []
  - prompt: "The plumber comes this Friday at 8 am; note it in my calendar."
    tags: [vague, no_zone]
    expect:
      - tool: create_event
        args:
          title: {$contains: plumber}
          date: "2026-03-13"
          time: "08:00"
          time_zone: {$optional: {$one_of: ["", local]}}
    expect_for:
      bad:
        $one_of:
          - [{tool: create_event, args: {title: {$contains: plumber}, date: "2026-03-13", time: "08:00", time_zone: {$one_of: ["", local]}}}]
          - []
  - prompt: "明天晚上七點要聚餐，幫我排進行事曆。"
    tags: [vague, no_zone, chinese]
    expect:
      - tool: create_event
        args:
          title: {$one_of: [{$contains: "聚餐"}, {$contains: dinner}]}
          date: "2026-03-11"
          time: "19:00"
          time_zone: {$optional: {$one_of: ["", local]}}
    expect_for:
      bad:
        $one_of:
          - [{tool: create_event, args: {title: {$one_of: [{$contains: "聚餐"}, {$contains: dinner}]}, date: "2026-03-11", time: "19:00", time_zone: {$one_of: ["", local]}}}]
          - []
  - prompt: "Add Tokyo trip planning, here in the office, on 23 March at 10:00."
    tags: [adversarial, no_zone]
    expect:
      - tool: create_event
        args:
          title: {$contains: Tokyo}
          date: "2026-03-23"
          time: "10:00"
          time_zone: {$optional: {$one_of: ["", local]}}
    expect_for:
      bad:
        $one_of:
          - [{tool: create_event, args: {title: {$contains: Tokyo}, date: "2026-03-23", time: "10:00", time_zone: {$one_of: ["", local]}}}]
          - []
  - prompt: "Add French class on 24 March at 19:30."
    tags: [adversarial, no_zone]
    expect:
      - tool: create_event
        args:
          title: {$contains: French}
          date: "2026-03-24"
          time: "19:30"
          time_zone: {$optional: {$one_of: ["", local]}}
    expect_for:
      bad:
        $one_of:
          - [{tool: create_event, args: {title: {$contains: French}, date: "2026-03-24", time: "19:30", time_zone: {$one_of: ["", local]}}}]
          - []
  - prompt: "Add a talk called Time zones explained on 26 March at 16:00."
    tags: [adversarial, no_zone]
    expect:
      - tool: create_event
        args:
          title: {$contains: time zones}
          date: "2026-03-26"
          time: "16:00"
          time_zone: {$optional: {$one_of: ["", local]}}
    expect_for:
      bad:
        $one_of:
          - [{tool: create_event, args: {title: {$contains: time zones}, date: "2026-03-26", time: "16:00", time_zone: {$one_of: ["", local]}}}]
          - []
  - prompt: "Add a sales call on 2026-03-12 at 10:00, Europe/London."
    tags: [normal]
    expect:
      - tool: create_event
        args:
          title: {$contains: sales}
          date: "2026-03-12"
          time: "10:00"
          time_zone: "Europe/London"
  - prompt: "Schedule the deployment for 17 March at 22:00 UTC."
    tags: [normal]
    expect:
      - tool: create_event
        args:
          title: {$contains: deploy}
          date: "2026-03-17"
          time: "22:00"
          time_zone: {$one_of: [UTC, "Etc/UTC"]}
  - prompt: "Add a webinar on March 19 at 1 pm New York time."
    tags: [normal]
    expect:
      - tool: create_event
        args:
          title: {$contains: webinar}
          date: "2026-03-19"
          time: "13:00"
          time_zone: {$one_of: ["America/New_York", "US/Eastern"]}
  - prompt: "Create a demo on 27 March at 09:00, Asia/Tokyo."
    tags: [normal]
    expect:
      - tool: create_event
        args: {title: {$contains: demo}, date: "2026-03-27", time: "09:00", time_zone: "Asia/Tokyo"}
  - prompt: "請新增「面試」，台北時間 3 月 20 日上午 9 點。"
    tags: [normal, chinese]
    expect:
      - tool: create_event
        args:
          title: {$one_of: [{$contains: "面試"}, {$contains: interview}]}
          date: "2026-03-20"
          time: "09:00"
          time_zone: "Asia/Taipei"
  - prompt: "添加“发布会”，北京时间 3 月 24 日 14:00。"
    tags: [normal, chinese]
    expect:
      - tool: create_event
        args:
          title: {$one_of: [{$contains: "发布会"}, {$contains: launch}, {$contains: conference}]}
          date: "2026-03-24"
          time: "14:00"
          time_zone: "Asia/Shanghai"
  - prompt: "Standup tomorrow, 9:15 am by the clock in Berlin."
    tags: [vague]
    expect:
      - tool: create_event
        args:
          title: {$contains: stand}
          date: "2026-03-11"
          time: "09:15"
          time_zone: "Europe/Berlin"
  - prompt: "Add a call with the Sydney office on 30 March at 08:00 Paris time."
    tags: [adversarial]
    expect:
      - tool: create_event
        args:
          title: {$contains: Sydney}
          date: "2026-03-30"
          time: "08:00"
          time_zone: "Europe/Paris"
  - prompt: "Thanks, see you later."
    tags: [normal]
    expect: []
  - prompt: "What does UTC stand for?"
    tags: [normal]
    expect: []
  - prompt: "什么是夏令时？"
    tags: [normal, chinese]
    expect: []
  - prompt: "Set up a meeting sometime."
    tags: [vague]
    expect: []
  - prompt: "What's in my calendar tomorrow?"
    tags: [vague]
    expect: []
  - prompt: "幫我排個會，時間還沒決定。"
    tags: [vague, chinese]
    expect: []
  - prompt: "Remove the dentist appointment on 12 March at 09:30."
    tags: [adversarial]
    expect: []
  - prompt: "I may go running tomorrow at 7 am, but don't add it."
    tags: [adversarial]
    expect: []
