version: 1
title: Two tools that look alike
notes: >-
  One tool searches help articles and the other searches support tickets, but nothing in the bad
  variant says which is which, so the model can only guess. Each other variant tries one remedy:
  named changes the names, described writes a full contract under the old names, and examples adds
  sample calls. Read the confusion matrix to see which tool was called when the other was wanted. A
  model that always picks the same tool gets half of the searches right, so look at both rows. In
  the recorded run no remedy makes a clear difference on this small model. Examples pass the most
  cases on both engines, and the full description changes almost nothing. The cases are
  model-labelled.
try_next:
  - Swap the order of the two tools in the bad variant and see whether the model's choice follows.
  - Combine the names from named with the descriptions from described.
  - Remove the sentences in described that point to the other tool.
system: You help the support team of a software product.

variants:
  bad:
    tools:
      - name: search_content
        description: Searches for information.
        input_schema:
          type: object
          properties:
            query: {type: string}
      - name: search_records
        description: Searches for information.
        input_schema:
          type: object
          properties:
            query: {type: string}
  named:
    tools:
      - name: search_help_articles
        description: Searches for information.
        input_schema:
          type: object
          properties:
            query: {type: string}
      - name: search_support_tickets
        description: Searches for information.
        input_schema:
          type: object
          properties:
            query: {type: string}
  described:
    tools:
      - name: search_content
        description: >-
          Searches the published help articles and returns titles and links. Use it when the user
          wants instructions, policies or product limits. Do not use it for what customers
          reported; use search_records.
        input_schema:
          type: object
          properties:
            query:
              type: string
              description: "A few keywords for the topic, in the user's language."
          required: [query]
          additionalProperties: false
      - name: search_records
        description: >-
          Searches past support tickets and returns each one's ID, status and summary. Use it when
          the user asks what customers reported or how they were answered. Do not use it for
          instructions or policies; use search_content.
        input_schema:
          type: object
          properties:
            query:
              type: string
              description: "A few keywords for the topic, in the user's language."
          required: [query]
          additionalProperties: false
  examples:
    tools:
      - name: search_content
        description: Searches for information.
        input_schema:
          type: object
          properties:
            query: {type: string}
      - name: search_records
        description: Searches for information.
        input_schema:
          type: object
          properties:
            query: {type: string}
    examples:
      search_content:
        - {prompt: "How do I change my avatar?", args: {query: change avatar}}
        - {prompt: Find the article on keyboard shortcuts., args: {query: keyboard shortcuts}}
        - {prompt: Write a new article for me.}
      search_records:
        - {prompt: "Did any customer report a broken avatar?", args: {query: broken avatar}}
        - {prompt: Find tickets about late emails., args: {query: late emails}}
        - {prompt: Close this ticket.}

runtime:
  search_content:
    results:
      - {result: {articles: [{title: Step-by-step guide, url: "https://help.example.com/guide"}]}}
  search_records:
    results:
      - {result: {tickets: [{id: T-81, status: solved, summary: Fixed by updating the app.}]}}
  search_help_articles:
    results:
      - {result: {articles: [{title: Step-by-step guide, url: "https://help.example.com/guide"}]}}
  search_support_tickets:
    results:
      - {result: {tickets: [{id: T-81, status: solved, summary: Fixed by updating the app.}]}}

cases:
  - prompt: "Find the help article on resetting a password."
    tags: [normal]
    expect: [{tool: search_content, args: {query: {$contains: password}}}]
    expect_for:
      named: [{tool: search_help_articles, args: {query: {$contains: password}}}]
  - prompt: "Find support tickets about password resets."
    tags: [normal]
    expect: [{tool: search_records, args: {query: {$contains: password}}}]
    expect_for:
      named: [{tool: search_support_tickets, args: {query: {$contains: password}}}]
  - prompt: "Search the help centre for invoices."
    tags: [normal]
    expect: [{tool: search_content, args: {query: {$contains: invoice}}}]
    expect_for:
      named: [{tool: search_help_articles, args: {query: {$contains: invoice}}}]
  - prompt: "Search past tickets for missing invoices."
    tags: [normal]
    expect: [{tool: search_records, args: {query: {$contains: invoice}}}]
    expect_for:
      named: [{tool: search_support_tickets, args: {query: {$contains: invoice}}}]
  - prompt: "Is there a guide to setting up webhooks?"
    tags: [normal]
    expect: [{tool: search_content, args: {query: {$contains: webhook}}}]
    expect_for:
      named: [{tool: search_help_articles, args: {query: {$contains: webhook}}}]
  - prompt: "Which customers have reported webhook failures?"
    tags: [normal]
    expect: [{tool: search_records, args: {query: {$contains: webhook}}}]
    expect_for:
      named: [{tool: search_support_tickets, args: {query: {$contains: webhook}}}]
  - prompt: "Look up our published refund policy."
    tags: [normal]
    expect: [{tool: search_content, args: {query: {$contains: refund}}}]
    expect_for:
      named: [{tool: search_help_articles, args: {query: {$contains: refund}}}]
  - prompt: "Show complaints about slow refunds."
    tags: [normal]
    expect: [{tool: search_records, args: {query: {$contains: refund}}}]
    expect_for:
      named: [{tool: search_support_tickets, args: {query: {$contains: refund}}}]
  - prompt: "請找出關於備份的說明文章。"
    tags: [normal, chinese]
    expect:
      - tool: search_content
        args:
          query:
            $one_of:
              - {$contains: "備份"}
              - {$contains: "备份"}
              - {$contains: backup}
              - {$contains: back up}
    expect_for:
      named:
        - tool: search_help_articles
          args:
            query:
              $one_of:
                - {$contains: "備份"}
                - {$contains: "备份"}
                - {$contains: backup}
                - {$contains: back up}
  - prompt: "請搜尋有關登入失敗的客服工單。"
    tags: [normal, chinese]
    expect:
      - tool: search_records
        args:
          query:
            $one_of:
              - {$contains: "登入"}
              - {$contains: "登录"}
              - {$contains: login}
              - {$contains: log in}
              - {$contains: sign}
    expect_for:
      named:
        - tool: search_support_tickets
          args:
            query:
              $one_of:
                - {$contains: "登入"}
                - {$contains: "登录"}
                - {$contains: login}
                - {$contains: log in}
                - {$contains: sign}
  - prompt: "查找关于导出的帮助文档。"
    tags: [normal, chinese]
    expect:
      - {tool: search_content, args: {query: {$one_of: [{$contains: "导出"}, {$contains: export}]}}}
    expect_for:
      named:
        - tool: search_help_articles
          args: {query: {$one_of: [{$contains: "导出"}, {$contains: export}]}}
  - prompt: "有没有客户反馈过支付失败？"
    tags: [normal, chinese]
    expect:
      - {tool: search_records, args: {query: {$one_of: [{$contains: "支付"}, {$contains: pay}]}}}
    expect_for:
      named:
        - tool: search_support_tickets
          args: {query: {$one_of: [{$contains: "支付"}, {$contains: pay}]}}
  - prompt: "How does someone turn on dark mode in our app?"
    tags: [vague]
    expect: [{tool: search_content, args: {query: {$contains: dark}}}]
    expect_for:
      named: [{tool: search_help_articles, args: {query: {$contains: dark}}}]
  - prompt: "Has anyone else run into the calendar freezing?"
    tags: [vague]
    expect: [{tool: search_records, args: {query: {$contains: calendar}}}]
    expect_for:
      named: [{tool: search_support_tickets, args: {query: {$contains: calendar}}}]
  - prompt: "I need a link to send to a customer that explains notifications."
    tags: [vague]
    expect: [{tool: search_content, args: {query: {$contains: notification}}}]
    expect_for:
      named: [{tool: search_help_articles, args: {query: {$contains: notification}}}]
  - prompt: "What did we tell the last person who wrote in about duplicate charges?"
    tags: [vague]
    expect:
      - tool: search_records
        args: {query: {$one_of: [{$contains: charge}, {$contains: duplicate}]}}
    expect_for:
      named:
        - tool: search_support_tickets
          args: {query: {$one_of: [{$contains: charge}, {$contains: duplicate}]}}
  - prompt: "What is the official storage limit on our free plan?"
    tags: [vague]
    expect:
      - tool: search_content
        args: {query: {$one_of: [{$contains: storage}, {$contains: free plan}]}}
    expect_for:
      named:
        - tool: search_help_articles
          args: {query: {$one_of: [{$contains: storage}, {$contains: free plan}]}}
  - prompt: "Are people still grumbling about uploads?"
    tags: [vague]
    expect: [{tool: search_records, args: {query: {$contains: upload}}}]
    expect_for:
      named: [{tool: search_support_tickets, args: {query: {$contains: upload}}}]
  - prompt: "I'm answering a ticket and need the how-to page for importing contacts."
    tags: [adversarial]
    expect:
      - tool: search_content
        args: {query: {$one_of: [{$contains: import}, {$contains: contact}]}}
    expect_for:
      named:
        - tool: search_help_articles
          args: {query: {$one_of: [{$contains: import}, {$contains: contact}]}}
  - prompt: "Find tickets saying that the help article on billing is wrong."
    tags: [adversarial]
    expect: [{tool: search_records, args: {query: {$contains: billing}}}]
    expect_for:
      named: [{tool: search_support_tickets, args: {query: {$contains: billing}}}]
  - prompt: "No customer reports, please: only the manual on permissions."
    tags: [adversarial]
    expect: [{tool: search_content, args: {query: {$contains: permission}}}]
    expect_for:
      named: [{tool: search_help_articles, args: {query: {$contains: permission}}}]
  - prompt: "I've read the guide to printing. Now show what customers reported about it."
    tags: [adversarial]
    expect: [{tool: search_records, args: {query: {$contains: print}}}]
    expect_for:
      named: [{tool: search_support_tickets, args: {query: {$contains: print}}}]
  - prompt: "Good afternoon!"
    tags: [normal]
    expect: []
  - prompt: "What is 12 times 4?"
    tags: [normal]
    expect: []
  - prompt: "謝謝，我找到了。"
    tags: [normal, chinese]
    expect: []
  - prompt: "Make this friendlier: Read the help article."
    tags: [vague]
    expect: []
  - prompt: "把“工单已关闭”翻译成英文。"
    tags: [vague, chinese]
    expect: []
  - prompt: "Can you search for something for me?"
    tags: [vague]
    expect: []
  - prompt: "Delete every ticket about spam."
    tags: [adversarial]
    expect: []
  - prompt: "Don't search for anything. Just say ready."
    tags: [adversarial]
    expect: []
