version: 1
title: Expose fewer tools
notes: >-
  Both variants register the same twelve tools, and the good one exposes three. Only the choice of tool is
  checked. Every case needs one of those three, so this measures what the other nine cost, and not what is
  lost when a hidden tool is wanted. The cases are model-labelled, and were written afresh once the design was
  fixed.
try_next:
  - Ask to set a reminder, and see what the good side does without that tool.
  - On the Tools page, expose send_message again.
  - Compare the tokens of a call under All checks.
system: You are an office assistant.

variants:
  bad:
    tools:
      - name: send_message
        description: Sends a chat message to a colleague.
        input_schema:
          type: object
          properties:
            text: {type: string, description: The message.}
          required: [text]
      - name: send_email
        description: Sends an email.
        input_schema:
          type: object
          properties:
            text: {type: string, description: The message.}
          required: [text]
      - name: draft_email
        description: Saves an email as a draft.
        input_schema:
          type: object
          properties:
            text: {type: string, description: The message.}
          required: [text]
      - name: post_update
        description: Posts an update to the team's channel.
        input_schema:
          type: object
          properties:
            text: {type: string, description: The update.}
          required: [text]
      - name: create_reminder
        description: Sets a reminder.
        input_schema:
          type: object
          properties:
            text: {type: string, description: What to be reminded of.}
          required: [text]
      - name: create_task
        description: Adds a task to the to-do list.
        input_schema:
          type: object
          properties:
            text: {type: string, description: What has to be done.}
          required: [text]
      - name: create_note
        description: Saves a note.
        input_schema:
          type: object
          properties:
            text: {type: string, description: The note.}
          required: [text]
      - name: create_event
        description: Adds an event to the calendar.
        input_schema:
          type: object
          properties:
            text: {type: string, description: "What happens, and when."}
          required: [text]
      - name: search_web
        description: Searches the web.
        input_schema:
          type: object
          properties:
            query: {type: string, description: What to look for.}
          required: [query]
      - name: search_files
        description: Searches the user's files.
        input_schema:
          type: object
          properties:
            query: {type: string, description: What to look for.}
          required: [query]
      - name: search_email
        description: Searches the user's email.
        input_schema:
          type: object
          properties:
            query: {type: string, description: What to look for.}
          required: [query]
      - name: open_document
        description: Opens a document.
        input_schema:
          type: object
          properties:
            title: {type: string, description: The document's title.}
          required: [title]
  good:
    tools:
      - name: send_message
        description: Sends a chat message to a colleague.
        input_schema:
          type: object
          properties:
            text: {type: string, description: The message.}
          required: [text]
      - name: send_email
        description: Sends an email.
        input_schema:
          type: object
          properties:
            text: {type: string, description: The message.}
          required: [text]
      - name: draft_email
        description: Saves an email as a draft.
        input_schema:
          type: object
          properties:
            text: {type: string, description: The message.}
          required: [text]
      - name: post_update
        description: Posts an update to the team's channel.
        input_schema:
          type: object
          properties:
            text: {type: string, description: The update.}
          required: [text]
      - name: create_reminder
        description: Sets a reminder.
        input_schema:
          type: object
          properties:
            text: {type: string, description: What to be reminded of.}
          required: [text]
      - name: create_task
        description: Adds a task to the to-do list.
        input_schema:
          type: object
          properties:
            text: {type: string, description: What has to be done.}
          required: [text]
      - name: create_note
        description: Saves a note.
        input_schema:
          type: object
          properties:
            text: {type: string, description: The note.}
          required: [text]
      - name: create_event
        description: Adds an event to the calendar.
        input_schema:
          type: object
          properties:
            text: {type: string, description: "What happens, and when."}
          required: [text]
      - name: search_web
        description: Searches the web.
        input_schema:
          type: object
          properties:
            query: {type: string, description: What to look for.}
          required: [query]
      - name: search_files
        description: Searches the user's files.
        input_schema:
          type: object
          properties:
            query: {type: string, description: What to look for.}
          required: [query]
      - name: search_email
        description: Searches the user's email.
        input_schema:
          type: object
          properties:
            query: {type: string, description: What to look for.}
          required: [query]
      - name: open_document
        description: Opens a document.
        input_schema:
          type: object
          properties:
            title: {type: string, description: The document's title.}
          required: [title]
    expose: [send_email, create_task, search_files]

runtime:
  send_message: {results: [{result: Done.}]}
  send_email: {results: [{result: Done.}]}
  draft_email: {results: [{result: Done.}]}
  post_update: {results: [{result: Done.}]}
  create_reminder: {results: [{result: Done.}]}
  create_task: {results: [{result: Done.}]}
  create_note: {results: [{result: Done.}]}
  create_event: {results: [{result: Done.}]}
  search_web: {results: [{result: Nothing was found.}]}
  search_files: {results: [{result: Nothing was found.}]}
  search_email: {results: [{result: Nothing was found.}]}
  open_document: {results: [{result: Done.}]}

cases:
  - prompt: "Send an email to Priya saying the invoice is paid."
    expect: [{tool: send_email}]
  - prompt: "Email the landlord that the heating is fixed."
    expect: [{tool: send_email}]
  - prompt: "Tell jo@example.com that Friday works."
    expect: [{tool: send_email}]
  - prompt: "Drop a line to max@example.org: the keys are at reception."
    expect: [{tool: send_email}]
  - prompt: "Mail Oskar my thanks for the tour."
    expect: [{tool: send_email}]
  - prompt: "Reply to sara@example.com that I agree."
    expect: [{tool: send_email}]
  - prompt: "Shoot an email to support asking for a new licence."
    expect: [{tool: send_email}]
  - prompt: "Notify hr@example.com that I'm ill today."
    expect: [{tool: send_email}]
  - prompt: "Write an email to the board with the words 'report is ready' and send it."
    expect: [{tool: send_email}]
  - prompt: "Get a message to ali@example.net that the call is off."
    expect: [{tool: send_email}]
  - prompt: "E-mail the caterer: we'll be 30 people."
    expect: [{tool: send_email}]
  - prompt: "Inform eva@example.com that the parcel came."
    expect: [{tool: send_email}]
  - prompt: "Send Tom a mail to ask for the slides."
    expect: [{tool: send_email}]
  - prompt: "寄電子郵件給主管，說我明天請假。"
    expect: [{tool: send_email}]
  - prompt: "通知 lin@example.com 會議改到三點。"
    expect: [{tool: send_email}]
  - prompt: "Envía un correo a Marta para darle las gracias."
    expect: [{tool: send_email}]
  - prompt: "Ask nils@example.com whether he can come."
    expect: [{tool: send_email}]
  - prompt: "Put 'order toner' on my to-do list."
    expect: [{tool: create_task}]
  - prompt: "Create a task to update the price list."
    expect: [{tool: create_task}]
  - prompt: "To-do: book the flights."
    expect: [{tool: create_task}]
  - prompt: "Add a task for fixing the login page."
    expect: [{tool: create_task}]
  - prompt: "I need to water the plants; add that to my tasks."
    expect: [{tool: create_task}]
  - prompt: "One more thing for my to-do list: sign the lease."
    expect: [{tool: create_task}]
  - prompt: "Log a task to prepare Monday's meeting."
    expect: [{tool: create_task}]
  - prompt: "Make 'send the newsletter' a to-do."
    expect: [{tool: create_task}]
  - prompt: "Add checking the backups to my task list."
    expect: [{tool: create_task}]
  - prompt: "Jot down a task: buy stamps."
    expect: [{tool: create_task}]
  - prompt: "So I don't forget, put the tax return on my to-do list."
    expect: [{tool: create_task}]
  - prompt: "Open a task to search for a new supplier."
    expect: [{tool: create_task}]
  - prompt: "My to-do list needs 'call the dentist'."
    expect: [{tool: create_task}]
  - prompt: "把「整理發票」加到待辦清單。"
    expect: [{tool: create_task}]
  - prompt: "建立一個任務：更新履歷。"
    expect: [{tool: create_task}]
  - prompt: "Neue Aufgabe: Angebot prüfen."
    expect: [{tool: create_task}]
  - prompt: "Queue up a task to archive last year's notes."
    expect: [{tool: create_task}]
  - prompt: "Search my files for the onboarding checklist."
    expect: [{tool: search_files}]
  - prompt: "Find the slides I made about pricing."
    expect: [{tool: search_files}]
  - prompt: "Where is my copy of the insurance policy?"
    expect: [{tool: search_files}]
  - prompt: "Look through my folders for the floor plan."
    expect: [{tool: search_files}]
  - prompt: "Do I have a file called roadmap?"
    expect: [{tool: search_files}]
  - prompt: "Locate my notes from the Lisbon trip on my drive."
    expect: [{tool: search_files}]
  - prompt: "Which of my files mention the merger?"
    expect: [{tool: search_files}]
  - prompt: "Hunt down the PDF of my boarding pass on this computer."
    expect: [{tool: search_files}]
  - prompt: "I saved a spreadsheet of salaries somewhere. Find it."
    expect: [{tool: search_files}]
  - prompt: "Look for the logo in my documents folder."
    expect: [{tool: search_files}]
  - prompt: "Find the document where I listed our suppliers."
    expect: [{tool: search_files}]
  - prompt: "Is there a CV among my files?"
    expect: [{tool: search_files}]
  - prompt: "Track down my draft of the annual report."
    expect: [{tool: search_files}]
  - prompt: "在我的檔案裡找租約。"
    expect: [{tool: search_files}]
  - prompt: "我的簡報存在哪裡？"
    expect: [{tool: search_files}]
  - prompt: "Cherche le contrat dans mes fichiers."
    expect: [{tool: search_files}]
