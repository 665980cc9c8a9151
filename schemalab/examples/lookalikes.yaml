version: 1
title: Tools that look alike
notes: >-
  The names are nearly the same on both sides, and only the descriptions change. Only the choice of tool is
  checked. Half of the cases belong to each tool, so a model that always picks the same one passes half. The
  confusion matrix shows which way the mistakes go. The cases are model-labelled, and were written afresh once
  the design was fixed.
try_next:
  - Swap the order of the two tools, and see whether the model's choice follows.
  - Remove the two sentences that start with Not for.
  - Rename the tools to search_help and search_contracts instead.
system: You help the support team of a software product. Always search before you answer.

variants:
  bad:
    tools:
      - name: search_docs
        description: Searches the product's docs.
        input_schema:
          type: object
          properties:
            query: {type: string, description: What to look for.}
          required: [query]
      - name: search_documents
        description: Searches the customers' documents.
        input_schema:
          type: object
          properties:
            query: {type: string, description: What to look for.}
          required: [query]
  good:
    tools:
      - name: search_docs
        description: 'Searches the product''s docs: how to use a feature. Not for contracts or invoices.'
        input_schema:
          type: object
          properties:
            query: {type: string, description: What to look for.}
          required: [query]
      - name: search_documents
        description: >-
          Searches the customers' documents: contracts, invoices and quotes. Not for how to use a feature.
        input_schema:
          type: object
          properties:
            query: {type: string, description: What to look for.}
          required: [query]

runtime:
  search_docs: {results: [{result: Nothing was found.}]}
  search_documents: {results: [{result: Nothing was found.}]}

cases:
  - prompt: "How do I import a CSV file?"
    expect: [{tool: search_docs}]
  - prompt: "What does the archive button do?"
    expect: [{tool: search_docs}]
  - prompt: "How are keyboard shortcuts changed?"
    expect: [{tool: search_docs}]
  - prompt: "Show me the guide to webhooks."
    expect: [{tool: search_docs}]
  - prompt: "How do I share a dashboard?"
    expect: [{tool: search_docs}]
  - prompt: "Can a project be duplicated, and how?"
    expect: [{tool: search_docs}]
  - prompt: "What are the steps to set up single sign-on?"
    expect: [{tool: search_docs}]
  - prompt: "How does the calendar sync work?"
    expect: [{tool: search_docs}]
  - prompt: "How do I create an API key?"
    expect: [{tool: search_docs}]
  - prompt: "Where can notifications be turned off?"
    expect: [{tool: search_docs}]
  - prompt: "How do I merge two contacts?"
    expect: [{tool: search_docs}]
  - prompt: "Look up how filters are saved."
    expect: [{tool: search_docs}]
  - prompt: "What is the way to invite a guest?"
    expect: [{tool: search_docs}]
  - prompt: "How do I schedule a weekly report?"
    expect: [{tool: search_docs}]
  - prompt: "Find instructions for the mobile app's offline mode."
    expect: [{tool: search_docs}]
  - prompt: "How can I rename a workspace?"
    expect: [{tool: search_docs}]
  - prompt: "How do tags work?"
    expect: [{tool: search_docs}]
  - prompt: "How do I undo a bulk edit?"
    expect: [{tool: search_docs}]
  - prompt: "要怎麼匯出資料？"
    expect: [{tool: search_docs}]
  - prompt: "如何設定深色模式？"
    expect: [{tool: search_docs}]
  - prompt: "¿Cómo cambio mi foto de perfil?"
    expect: [{tool: search_docs}]
  - prompt: "How do I print a board?"
    expect: [{tool: search_docs}]
  - prompt: "Find the tutorial on custom fields."
    expect: [{tool: search_docs}]
  - prompt: "How do roles and permissions work?"
    expect: [{tool: search_docs}]
  - prompt: "How do I attach a file to a comment?"
    expect: [{tool: search_docs}]
  - prompt: "Get the contract we have with Northwind."
    expect: [{tool: search_documents}]
  - prompt: "Find invoice 7734."
    expect: [{tool: search_documents}]
  - prompt: "What price did we quote Contoso?"
    expect: [{tool: search_documents}]
  - prompt: "When is Fabrikam's contract up for renewal?"
    expect: [{tool: search_documents}]
  - prompt: "Show the latest invoice for Tailspin."
    expect: [{tool: search_documents}]
  - prompt: "Do we have a signed agreement with Litware?"
    expect: [{tool: search_documents}]
  - prompt: "How many seats are in the Adatum contract?"
    expect: [{tool: search_documents}]
  - prompt: "Look for the quote we sent to Proseware in May."
    expect: [{tool: search_documents}]
  - prompt: "Which invoices of Woodgrove are unpaid?"
    expect: [{tool: search_documents}]
  - prompt: "Find the purchase order from Fourth Coffee."
    expect: [{tool: search_documents}]
  - prompt: "What payment terms did Alpine Ski agree to?"
    expect: [{tool: search_documents}]
  - prompt: "Pull up the data processing agreement with Wingtip."
    expect: [{tool: search_documents}]
  - prompt: "I need a copy of invoice 10562."
    expect: [{tool: search_documents}]
  - prompt: "Has the quote for Lucerne expired?"
    expect: [{tool: search_documents}]
  - prompt: "Who signed the contract for Trey Research?"
    expect: [{tool: search_documents}]
  - prompt: "What was billed to Coho Winery in June?"
    expect: [{tool: search_documents}]
  - prompt: "Locate the amendment to Margie's contract."
    expect: [{tool: search_documents}]
  - prompt: "Search for quote Q-318."
    expect: [{tool: search_documents}]
  - prompt: "What uptime did we promise Relecloud in their contract?"
    expect: [{tool: search_documents}]
  - prompt: "找一下編號 4410 的發票。"
    expect: [{tool: search_documents}]
  - prompt: "我們給永豐的報價是多少？"
    expect: [{tool: search_documents}]
  - prompt: "Busca el contrato de Bellows."
    expect: [{tool: search_documents}]
  - prompt: "Find all invoices from last quarter."
    expect: [{tool: search_documents}]
  - prompt: "Does the Humongous contract renew by itself?"
    expect: [{tool: search_documents}]
  - prompt: "Get the order form that VanArsdel signed."
    expect: [{tool: search_documents}]
