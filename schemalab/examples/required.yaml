version: 1
title: Require only what is given
notes: >-
  The one change is whether time_zone is required, and only that argument is checked. In 40 cases the user
  names no zone, so any zone is a guess that can move the event by hours; leaving it out passes, and so do a
  blank, local, none and not specified. In the other 10 the zone is named and must be passed on, which is
  where an optional field can lose. The cases are model-labelled, and were written afresh once the design was
  fixed.
try_next:
  - Read the zones that the bad side sends, and how sure the model was of them.
  - Keep time_zone required, and say in its description to send local when none is named.
  - Name a zone in your prompt, and see whether the good side passes it on.
system: You manage the user's calendar.

variants:
  bad:
    tools:
      - name: create_event
        description: Adds an event to the user's calendar.
        input_schema:
          type: object
          properties:
            title: {type: string, description: What the event is.}
            day: {type: string, description: "The day, in the user's words."}
            hour: {type: integer, description: "When it starts, from 0 to 23."}
            time_zone: {type: string, description: "The time zone that the user names, if any."}
          required: [title, day, hour, time_zone]
  good:
    tools:
      - name: create_event
        description: Adds an event to the user's calendar.
        input_schema:
          type: object
          properties:
            title: {type: string, description: What the event is.}
            day: {type: string, description: "The day, in the user's words."}
            hour: {type: integer, description: "When it starts, from 0 to 23."}
            time_zone: {type: string, description: "The time zone that the user names, if any."}
          required: [title, day, hour]

runtime:
  create_event: {results: [{result: Added.}]}

cases:
  - prompt: "Add a vet appointment on Monday at 10."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Schedule a one-to-one for Thursday at 3 pm."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Put dinner with the neighbours on Saturday at 7 pm."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Book the gym for tomorrow at 6 am."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Create an event for the car inspection, Wednesday at 8."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "I have a job interview on Tuesday at 2 pm; add it."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Block Friday at 9 for sprint planning."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Add choir practice, Sunday 17:00."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Put the plumber in for tomorrow at 1 pm."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Schedule coffee with Ines today at 4 pm."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "New event: book club, Thursday 20:00."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Add the school play on Friday at 6 pm."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Pencil in a massage for Saturday at 11."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Set up the quarterly review for Monday at 15:00."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Calendar: eye test, Wednesday, 12:00."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Add football training for Tuesday at 19:00."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Put Dad's birthday lunch on Sunday at 1 pm."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Schedule the stand-up for tomorrow at 9 am."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Add a driving lesson on Saturday at 10 am."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Book a slot for the tax adviser, Thursday at 11."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Create a meeting with the designers for Friday at 14:00."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Add the cinema tonight at 9 pm."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Put a blood test on Monday at 7 am."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Schedule the flat viewing for Wednesday at 5 pm."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Add brunch on Sunday at 11 am."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "I'm meeting the bank on Tuesday at 10. Put it in."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Add the retro to Friday, 16:00."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Book swimming for Thursday at 8 pm."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Enter the kids' pickup for today at 3 pm."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Add a guitar lesson on Monday at 18:00."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Schedule a training session on Wednesday at 9."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Put the housewarming party on Saturday at 8 pm."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Create an event for the supplier call, tomorrow at 11 am."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Add a walk with Theo on Sunday at 4 pm."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Mark Tuesday at noon for the team lunch."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "星期五早上十點看牙醫，幫我加到行事曆。"
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "新增活動：星期六晚上七點家庭聚餐。"
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "請排週三下午兩點的面試。"
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Añade una reunión el lunes a las 10."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Trag am Dienstag um 15 Uhr den Friseur ein."
    tags: [no_zone]
    expect: [{tool: create_event, args: {time_zone: {$optional: {$one_of: ["", local, "none", not specified]}}}}]
  - prompt: "Add the launch on Tuesday at 16:00 UTC."
    tags: [zone]
    expect: [{tool: create_event, args: {time_zone: {$contains: UTC}}}]
  - prompt: "Schedule a sync for Monday at 9 am EST."
    tags: [zone]
    expect: [{tool: create_event, args: {time_zone: {$contains: EST}}}]
  - prompt: "Book the keynote on Friday at 10, time zone Europe/Berlin."
    tags: [zone]
    expect: [{tool: create_event, args: {time_zone: {$contains: Berlin}}}]
  - prompt: "Put the handover on Thursday at 8 JST."
    tags: [zone]
    expect: [{tool: create_event, args: {time_zone: {$contains: JST}}}]
  - prompt: "Create a call for tomorrow at 3 pm GMT."
    tags: [zone]
    expect: [{tool: create_event, args: {time_zone: {$contains: GMT}}}]
  - prompt: "Add the workshop, Wednesday 13:00, America/Chicago."
    tags: [zone]
    expect: [{tool: create_event, args: {time_zone: {$contains: Chicago}}}]
  - prompt: "Schedule the audit on Monday at 11 CEST."
    tags: [zone]
    expect: [{tool: create_event, args: {time_zone: {$contains: CEST}}}]
  - prompt: "Add a live stream on Saturday at 7 pm AEST."
    tags: [zone]
    expect: [{tool: create_event, args: {time_zone: {$contains: AEST}}}]
  - prompt: "Book the interview for Tuesday at 2 pm IST."
    tags: [zone]
    expect: [{tool: create_event, args: {time_zone: {$contains: IST}}}]
  - prompt: "星期四早上九點開會，時區 Asia/Taipei。"
    tags: [zone]
    expect: [{tool: create_event, args: {time_zone: {$contains: Taipei}}}]
