version: 1
title: Show an example
notes: >-
  Both variants name the format. The good one adds three examples, which no case repeats, and which reach a
  local model as part of the description. Only the duration is checked, with or without leading zeros. No case
  needs arithmetic. The cases are model-labelled, and were written afresh once the design was fixed.
try_next:
  - On the Tools page, keep only the first example, and ask for seconds or hours.
  - Ask for a timer without saying how long, and see whether an example is copied.
  - 'Replace duration with three integers: hours, minutes and seconds.'
system: You are a kitchen assistant.

variants:
  bad:
    tools:
      - name: start_timer
        description: Starts a countdown timer.
        input_schema:
          type: object
          properties:
            duration: {type: string, description: "How long it runs, as HH:MM:SS."}
          required: [duration]
  good:
    tools:
      - name: start_timer
        description: Starts a countdown timer.
        input_schema:
          type: object
          properties:
            duration: {type: string, description: "How long it runs, as HH:MM:SS."}
          required: [duration]
    examples:
      start_timer:
        - {prompt: Set a timer for 7 minutes, args: {duration: "00:07:00"}}
        - {prompt: Count down 13 seconds, args: {duration: "00:00:13"}}
        - {prompt: Time 9 hours, args: {duration: "09:00:00"}}

runtime:
  start_timer: {results: [{result: Started.}]}

cases:
  - prompt: "Put 8 minutes on the timer."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:08:00", "0:08:00", "0:8:0"]}}}]
  - prompt: "The pasta takes 11 minutes. Start a timer."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:11:00", "0:11:00", "0:11:0"]}}}]
  - prompt: "Timer for 15 minutes, please."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:15:00", "0:15:00", "0:15:0"]}}}]
  - prompt: "Start a countdown of 3 minutes."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:03:00", "0:03:00", "0:3:0"]}}}]
  - prompt: "I need 35 minutes for the cake."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:35:00", "0:35:00", "0:35:0"]}}}]
  - prompt: "Set the timer to 18 min."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:18:00", "0:18:00", "0:18:0"]}}}]
  - prompt: "Six minutes for the eggs."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:06:00", "0:06:00", "0:6:0"]}}}]
  - prompt: "Count down 55 minutes."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:55:00", "0:55:00", "0:55:0"]}}}]
  - prompt: "Time the bread: 28 minutes."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:28:00", "0:28:00", "0:28:0"]}}}]
  - prompt: "Give the soup 45 minutes."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:45:00", "0:45:00", "0:45:0"]}}}]
  - prompt: "A one-minute timer."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:01:00", "0:01:00", "0:1:0"]}}}]
  - prompt: "Run the timer for twenty-two minutes."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:22:00", "0:22:00", "0:22:0"]}}}]
  - prompt: "Beep in 9 minutes."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:09:00", "0:09:00", "0:9:0"]}}}]
  - prompt: "Start timing 16 minutes."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:16:00", "0:16:00", "0:16:0"]}}}]
  - prompt: "The pizza needs 14 minutes."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:14:00", "0:14:00", "0:14:0"]}}}]
  - prompt: "幫我計時 25 分鐘。"
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:25:00", "0:25:00", "0:25:0"]}}}]
  - prompt: "倒數 3 分鐘。"
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:03:00", "0:03:00", "0:3:0"]}}}]
  - prompt: "Pon un temporizador de 12 minutos."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:12:00", "0:12:00", "0:12:0"]}}}]
  - prompt: "Stell den Timer auf 20 Minuten."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:20:00", "0:20:00", "0:20:0"]}}}]
  - prompt: "Thirty minutes on the clock."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:30:00", "0:30:00", "0:30:0"]}}}]
  - prompt: "Set a timer for 20 seconds."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:00:20", "0:00:20", "0:0:20"]}}}]
  - prompt: "Time 15 seconds for the blender."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:00:15", "0:00:15", "0:0:15"]}}}]
  - prompt: "Start a 40 second countdown."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:00:40", "0:00:40", "0:0:40"]}}}]
  - prompt: "Give me 5 seconds."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:00:05", "0:00:05", "0:0:5"]}}}]
  - prompt: "Count down from 25 seconds."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:00:25", "0:00:25", "0:0:25"]}}}]
  - prompt: "The espresso runs for 27 seconds; time it."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:00:27", "0:00:27", "0:0:27"]}}}]
  - prompt: "Timer, 55 sec."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:00:55", "0:00:55", "0:0:55"]}}}]
  - prompt: "Blanch for thirty-five seconds. Start the timer."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:00:35", "0:00:35", "0:0:35"]}}}]
  - prompt: "計時 30 秒。"
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:00:30", "0:00:30", "0:0:30"]}}}]
  - prompt: "Minuteur de 45 secondes."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:00:45", "0:00:45", "0:0:45"]}}}]
  - prompt: "Set a 4 hour timer."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["04:00:00", "4:00:00", "4:0:0"]}}}]
  - prompt: "The stock simmers for 6 hours. Time that."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["06:00:00", "6:00:00", "6:0:0"]}}}]
  - prompt: "Start a timer for two hours."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["02:00:00", "2:00:00", "2:0:0"]}}}]
  - prompt: "Marinate for 12 hours; set a timer."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["12:00:00", "12:0:0"]}}}]
  - prompt: "Count down 5 hours."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["05:00:00", "5:00:00", "5:0:0"]}}}]
  - prompt: "Eight hours for the slow cooker."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["08:00:00", "8:00:00", "8:0:0"]}}}]
  - prompt: "Timer for 1 hour."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["01:00:00", "1:00:00", "1:0:0"]}}}]
  - prompt: "計時 3 小時。"
    expect: [{tool: start_timer, args: {duration: {$one_of: ["03:00:00", "3:00:00", "3:0:0"]}}}]
  - prompt: "Set 1 hour and 30 minutes."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["01:30:00", "1:30:00", "1:30:0"]}}}]
  - prompt: "The turkey takes 3 hours 20 minutes."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["03:20:00", "3:20:00", "3:20:0"]}}}]
  - prompt: "Time 2 hours 45 minutes."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["02:45:00", "2:45:00", "2:45:0"]}}}]
  - prompt: "Start a timer for 1 hour 5 minutes."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["01:05:00", "1:05:00", "1:5:0"]}}}]
  - prompt: "4 hours and 10 minutes, please."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["04:10:00", "4:10:00", "4:10:0"]}}}]
  - prompt: "倒數 2 小時 15 分鐘。"
    expect: [{tool: start_timer, args: {duration: {$one_of: ["02:15:00", "2:15:00", "2:15:0"]}}}]
  - prompt: "Set the timer for 3 minutes 45 seconds."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:03:45", "0:03:45", "0:3:45"]}}}]
  - prompt: "Time 1 minute and 20 seconds."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:01:20", "0:01:20", "0:1:20"]}}}]
  - prompt: "6 minutes 30 seconds for a soft egg."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:06:30", "0:06:30", "0:6:30"]}}}]
  - prompt: "Count down 10 minutes and 15 seconds."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:10:15", "0:10:15"]}}}]
  - prompt: "Give me 4 min 40 sec."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["00:04:40", "0:04:40", "0:4:40"]}}}]
  - prompt: "Start 1 hour, 2 minutes and 3 seconds."
    expect: [{tool: start_timer, args: {duration: {$one_of: ["01:02:03", "1:02:03", "1:2:3"]}}}]
