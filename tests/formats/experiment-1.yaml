# A sample of version 1 that uses every key. Never edit it.
version: 1
title: 溫度
notes: Notes.
try_next: [Try this.]
system: Be brief.
settings: {max_tokens: 100, temperature: 0.5, seed: 3, tool_choice: auto, strict: false}
loop: {enabled: true, max_steps: 2, retry_hints: true, one_call: false}
variants:
  bad:
    tools: [{name: convert, description: Vague., input_schema: {type: object}}, {name: other}]
    system: Own.
    settings: {seed: 4}
    runtime:
      other:
        results: [{when: {}, sequence: [{error: Busy., code: busy, retry_hint: Wait.}, {result: 1}]}]
  good:
    tools:
      - type: function
        function: {name: convert, x-own: [1], parameters: {type: object, properties: {value: {type: number}}}}
      - {name: hidden}
    expose: [convert]
    examples:
      convert: [{prompt: One, args: {value: 1}, result: 33.8}, {prompt: Hello}]
cases:
  - prompt: Convert 5 C
    id: five
    tags: [normal]
    expect: [{tool: convert, args: {value: {$one_of: [5, 6]}}}]
    expect_for: {bad: [{tool: convert}]}
runtime:
  convert:
    executor: convert_temperature
    arguments: {value: value}
    files: {/a.txt: text}
    rules: [{check: value < 100, message: Too hot.}]
    risk: low
    namespace: units
