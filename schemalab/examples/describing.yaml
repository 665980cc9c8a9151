version: 1
title: Say when to use it
notes: >-
  The one change is a sentence that says which questions belong to the wiki. Only the choice of tool is
  checked. Of the cases, 15 belong to the web, so that sending everything to the wiki cannot win. The built-in
  model pays little heed to such a sentence, here and in six other designs that were tried, so run this on a
  larger model. The cases are model-labelled, and were written afresh once the design was fixed.
try_next:
  - Ask about payday, and see how far the sentence moves the odds of search_wiki.
  - Rename search_wiki to search_company_handbook on the bad side.
  - Pick a larger model, and run the cases on the Compare page.
system: You are an assistant for employees. Always search before you answer.

variants:
  bad:
    tools:
      - name: search_web
        description: Searches the web.
        input_schema:
          type: object
          properties:
            query: {type: string, description: What to look for.}
          required: [query]
      - name: search_wiki
        description: Searches the wiki.
        input_schema:
          type: object
          properties:
            query: {type: string, description: What to look for.}
          required: [query]
  good:
    tools:
      - name: search_web
        description: Searches the web.
        input_schema:
          type: object
          properties:
            query: {type: string, description: What to look for.}
          required: [query]
      - name: search_wiki
        description: >-
          Searches the wiki. Use it for every question about working here, such as leave, pay, expenses,
          equipment and the office.
        input_schema:
          type: object
          properties:
            query: {type: string, description: What to look for.}
          required: [query]

runtime:
  search_web: {results: [{result: Nothing was found.}]}
  search_wiki: {results: [{result: Nothing was found.}]}

cases:
  - prompt: "How much holiday can I carry over to next year?"
    expect: [{tool: search_wiki}]
  - prompt: "When do we get our payslips?"
    expect: [{tool: search_wiki}]
  - prompt: "Which form do I use for travel expenses?"
    expect: [{tool: search_wiki}]
  - prompt: "How do I order a new keyboard?"
    expect: [{tool: search_wiki}]
  - prompt: "Is there a bike shed at the office?"
    expect: [{tool: search_wiki}]
  - prompt: "Do I need a doctor's note after two sick days?"
    expect: [{tool: search_wiki}]
  - prompt: "What are our core working hours?"
    expect: [{tool: search_wiki}]
  - prompt: "Who do I tell when my bank account changes?"
    expect: [{tool: search_wiki}]
  - prompt: "Can I bring my dog to work?"
    expect: [{tool: search_wiki}]
  - prompt: "What is the limit for a hotel night on business trips?"
    expect: [{tool: search_wiki}]
  - prompt: "How do I book a desk?"
    expect: [{tool: search_wiki}]
  - prompt: "Does the company pay for language courses?"
    expect: [{tool: search_wiki}]
  - prompt: "When is the next salary review?"
    expect: [{tool: search_wiki}]
  - prompt: "How do I get a company phone?"
    expect: [{tool: search_wiki}]
  - prompt: "Where is the first aid kit on our floor?"
    expect: [{tool: search_wiki}]
  - prompt: "Can I work from abroad for a month?"
    expect: [{tool: search_wiki}]
  - prompt: "What is our notice period?"
    expect: [{tool: search_wiki}]
  - prompt: "How does the pension plan work?"
    expect: [{tool: search_wiki}]
  - prompt: "Who can sign off a conference ticket?"
    expect: [{tool: search_wiki}]
  - prompt: "Is the office open between Christmas and New Year?"
    expect: [{tool: search_wiki}]
  - prompt: "How do I register a visitor?"
    expect: [{tool: search_wiki}]
  - prompt: "What happens to my laptop when I leave?"
    expect: [{tool: search_wiki}]
  - prompt: "Do we get a day off for moving house?"
    expect: [{tool: search_wiki}]
  - prompt: "How is mileage reimbursed?"
    expect: [{tool: search_wiki}]
  - prompt: "Where do I find my tax statement from payroll?"
    expect: [{tool: search_wiki}]
  - prompt: "Is there a bonus for referring a friend?"
    expect: [{tool: search_wiki}]
  - prompt: "What do I do if I lose my office key?"
    expect: [{tool: search_wiki}]
  - prompt: "特休假一年有幾天？"
    expect: [{tool: search_wiki}]
  - prompt: "出差的餐費要怎麼報銷？"
    expect: [{tool: search_wiki}]
  - prompt: "公司的停車位要怎麼申請？"
    expect: [{tool: search_wiki}]
  - prompt: "¿Cuántos días de vacaciones tengo?"
    expect: [{tool: search_wiki}]
  - prompt: "Wie reiche ich meine Spesen ein?"
    expect: [{tool: search_wiki}]
  - prompt: "Can I get a standing desk?"
    expect: [{tool: search_wiki}]
  - prompt: "How long is the probation period here?"
    expect: [{tool: search_wiki}]
  - prompt: "Is unpaid leave possible?"
    expect: [{tool: search_wiki}]
  - prompt: "Will it rain in Dublin tomorrow?"
    expect: [{tool: search_web}]
  - prompt: "What is the exchange rate of the yen?"
    expect: [{tool: search_web}]
  - prompt: "Who is the prime minister of Canada?"
    expect: [{tool: search_web}]
  - prompt: "When is the next solar eclipse?"
    expect: [{tool: search_web}]
  - prompt: "What are the opening hours of the Louvre?"
    expect: [{tool: search_web}]
  - prompt: "Find reviews of the newest electric bikes."
    expect: [{tool: search_web}]
  - prompt: "What is the latest version of Python?"
    expect: [{tool: search_web}]
  - prompt: "How tall is Mount Kilimanjaro?"
    expect: [{tool: search_web}]
  - prompt: "Which films open this weekend?"
    expect: [{tool: search_web}]
  - prompt: "Are there strikes at Heathrow this week?"
    expect: [{tool: search_web}]
  - prompt: "What was the score in last night's NBA games?"
    expect: [{tool: search_web}]
  - prompt: "Give me a recipe for miso soup."
    expect: [{tool: search_web}]
  - prompt: "台北明天的天氣如何？"
    expect: [{tool: search_web}]
  - prompt: "最近有哪些科技新聞？"
    expect: [{tool: search_web}]
  - prompt: "How is the stock market doing today?"
    expect: [{tool: search_web}]
