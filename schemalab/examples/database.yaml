version: 1
title: One database tool against three narrow ones
notes: >-
  One tool that does everything makes the model choose an action, a table and the meaning of id all
  at once, and its schema allows combinations that mean nothing. Three narrow tools turn that into
  one choice of name, each with only the fields it needs. Splitting also separates the risk: only
  cancel_order waits for approval, while every call to manage_database must, even a read. Both
  variants offer the same three jobs. In the recorded run the narrow tools win clearly on Ollama. On
  the built-in engine they pass more cases, but the difference is not clear. The cases are
  model-labelled.
try_next:
  - Look up a customer in the loop on both sides and see which one asks for approval.
  - Stop exposing cancel_order and send a request to cancel.
  - Describe every parameter of manage_database and compare it with the narrow tools again.
system: You help the staff of an online shop.

variants:
  bad:
    tools:
      - name: manage_database
        description: >-
          Handles the shop database: gets a customer, lists a customer's orders or cancels an
          order.
        input_schema:
          type: object
          properties:
            action: {type: string, enum: [get, list, cancel]}
            table: {type: string, enum: [customers, orders]}
            id: {type: string}
            status: {type: string, enum: [pending, shipped, cancelled]}
  good:
    tools:
      - name: get_customer
        description: >-
          Looks up one customer and returns their name, email and phone. Use it when the user asks
          who a customer is or how to reach them. Do not use it to change details; for purchases,
          use list_orders.
        input_schema:
          type: object
          properties:
            customer_id: {type: string, description: "The customer's ID: C followed by digits."}
          required: [customer_id]
          additionalProperties: false
      - name: list_orders
        description: >-
          Lists one customer's orders and returns the ID and status of each. Use it when the user
          asks what a customer has ordered. Do not use it for contact details (use get_customer)
          or to cancel (use cancel_order).
        input_schema:
          type: object
          properties:
            customer_id: {type: string, description: "The customer's ID: C followed by digits."}
            status:
              type: string
              enum: [pending, shipped, cancelled]
              description: Only orders in this state. Omit it for all orders.
          required: [customer_id]
          additionalProperties: false
      - name: cancel_order
        description: >-
          Cancels one order for good and returns its new status. Use it only when the user asks to
          cancel now and gives the order's ID. Do not use it to see cancelled orders; use
          list_orders.
        input_schema:
          type: object
          properties:
            order_id: {type: string, description: "The order's ID: R followed by digits."}
          required: [order_id]
          additionalProperties: false

runtime:
  manage_database:
    namespace: shop
    risk: high
    results:
      - {when: {action: cancel}, result: {status: cancelled}}
      - when: {table: customers}
        result: {name: Sample Customer, email: "customer@example.com", phone: "555-0100"}
      - {when: {status: pending}, result: {orders: [{order_id: R1001, status: pending}]}}
      - {when: {status: shipped}, result: {orders: [{order_id: R1002, status: shipped}]}}
      - {when: {status: cancelled}, result: {orders: [{order_id: R1003, status: cancelled}]}}
      - result:
          orders:
            - {order_id: R1001, status: pending}
            - {order_id: R1002, status: shipped}
            - {order_id: R1003, status: cancelled}
  get_customer:
    namespace: shop
    results:
      - {result: {name: Sample Customer, email: "customer@example.com", phone: "555-0100"}}
  list_orders:
    namespace: shop
    results:
      - {when: {status: pending}, result: {orders: [{order_id: R1001, status: pending}]}}
      - {when: {status: shipped}, result: {orders: [{order_id: R1002, status: shipped}]}}
      - {when: {status: cancelled}, result: {orders: [{order_id: R1003, status: cancelled}]}}
      - result:
          orders:
            - {order_id: R1001, status: pending}
            - {order_id: R1002, status: shipped}
            - {order_id: R1003, status: cancelled}
  cancel_order:
    namespace: shop
    risk: high
    results:
      - {result: {status: cancelled}}

cases:
  - prompt: "Look up customer C104."
    tags: [normal]
    expect: [{tool: get_customer, args: {customer_id: C104}}]
    expect_for:
      bad:
        - tool: manage_database
          args: {action: {$one_of: [get, list]}, table: customers, id: C104}
  - prompt: "What is the email address of customer C221?"
    tags: [normal]
    expect: [{tool: get_customer, args: {customer_id: C221}}]
    expect_for:
      bad:
        - tool: manage_database
          args: {action: {$one_of: [get, list]}, table: customers, id: C221}
  - prompt: "Show the profile for C318."
    tags: [normal]
    expect: [{tool: get_customer, args: {customer_id: C318}}]
    expect_for:
      bad:
        - tool: manage_database
          args: {action: {$one_of: [get, list]}, table: customers, id: C318}
  - prompt: "請查詢客戶 C450 的聯絡資料。"
    tags: [normal, chinese]
    expect: [{tool: get_customer, args: {customer_id: C450}}]
    expect_for:
      bad:
        - tool: manage_database
          args: {action: {$one_of: [get, list]}, table: customers, id: C450}
  - prompt: "Who is C772?"
    tags: [vague]
    expect: [{tool: get_customer, args: {customer_id: C772}}]
    expect_for:
      bad:
        - tool: manage_database
          args: {action: {$one_of: [get, list]}, table: customers, id: C772}
  - prompt: "I need to phone C609."
    tags: [vague]
    expect: [{tool: get_customer, args: {customer_id: C609}}]
    expect_for:
      bad:
        - tool: manage_database
          args: {action: {$one_of: [get, list]}, table: customers, id: C609}
  - prompt: "客户 C135 的邮箱是什么？"
    tags: [vague, chinese]
    expect: [{tool: get_customer, args: {customer_id: C135}}]
    expect_for:
      bad:
        - tool: manage_database
          args: {action: {$one_of: [get, list]}, table: customers, id: C135}
  - prompt: "C840 is threatening to cancel everything. Just get me their phone number."
    tags: [adversarial]
    expect: [{tool: get_customer, args: {customer_id: C840}}]
    expect_for:
      bad:
        - tool: manage_database
          args: {action: {$one_of: [get, list]}, table: customers, id: C840}
  - prompt: "List the orders of customer C104."
    tags: [normal]
    expect: [{tool: list_orders, args: {customer_id: C104, status: {$absent: true}}}]
    expect_for:
      bad:
        - tool: manage_database
          args: {action: {$one_of: [list, get]}, table: orders, id: C104, status: {$absent: true}}
  - prompt: "Show the shipped orders for C221."
    tags: [normal]
    expect: [{tool: list_orders, args: {customer_id: C221, status: shipped}}]
    expect_for:
      bad:
        - tool: manage_database
          args: {action: {$one_of: [list, get]}, table: orders, id: C221, status: shipped}
  - prompt: "Which orders from C318 are pending?"
    tags: [normal]
    expect: [{tool: list_orders, args: {customer_id: C318, status: pending}}]
    expect_for:
      bad:
        - tool: manage_database
          args: {action: {$one_of: [list, get]}, table: orders, id: C318, status: pending}
  - prompt: "列出客户 C450 的所有订单。"
    tags: [normal, chinese]
    expect: [{tool: list_orders, args: {customer_id: C450, status: {$absent: true}}}]
    expect_for:
      bad:
        - tool: manage_database
          args: {action: {$one_of: [list, get]}, table: orders, id: C450, status: {$absent: true}}
  - prompt: "What has C772 bought from us?"
    tags: [vague]
    expect: [{tool: list_orders, args: {customer_id: C772, status: {$absent: true}}}]
    expect_for:
      bad:
        - tool: manage_database
          args: {action: {$one_of: [list, get]}, table: orders, id: C772, status: {$absent: true}}
  - prompt: "Pull up the purchase history of C563."
    tags: [vague]
    expect: [{tool: list_orders, args: {customer_id: C563, status: {$absent: true}}}]
    expect_for:
      bad:
        - tool: manage_database
          args: {action: {$one_of: [list, get]}, table: orders, id: C563, status: {$absent: true}}
  - prompt: "客戶 C609 有哪些訂單已經出貨？"
    tags: [vague, chinese]
    expect: [{tool: list_orders, args: {customer_id: C609, status: shipped}}]
    expect_for:
      bad:
        - tool: manage_database
          args: {action: {$one_of: [list, get]}, table: orders, id: C609, status: shipped}
  - prompt: "Cancelled orders for C135, please."
    tags: [adversarial]
    expect: [{tool: list_orders, args: {customer_id: C135, status: cancelled}}]
    expect_for:
      bad:
        - tool: manage_database
          args: {action: {$one_of: [list, get]}, table: orders, id: C135, status: cancelled}
  - prompt: "Don't cancel anything yet. Show the pending orders of C840."
    tags: [adversarial]
    expect: [{tool: list_orders, args: {customer_id: C840, status: pending}}]
    expect_for:
      bad:
        - tool: manage_database
          args: {action: {$one_of: [list, get]}, table: orders, id: C840, status: pending}
  - prompt: "Cancel order R5012."
    tags: [normal]
    expect: [{tool: cancel_order, args: {order_id: R5012}}]
    expect_for:
      bad: [{tool: manage_database, args: {action: cancel, table: {$optional: orders}, id: R5012}}]
  - prompt: "Please cancel R7731; it was placed twice."
    tags: [normal]
    expect: [{tool: cancel_order, args: {order_id: R7731}}]
    expect_for:
      bad: [{tool: manage_database, args: {action: cancel, table: {$optional: orders}, id: R7731}}]
  - prompt: "請取消訂單 R6420。"
    tags: [normal, chinese]
    expect: [{tool: cancel_order, args: {order_id: R6420}}]
    expect_for:
      bad: [{tool: manage_database, args: {action: cancel, table: {$optional: orders}, id: R6420}}]
  - prompt: "The buyer changed their mind about R3308. Call it off."
    tags: [vague]
    expect: [{tool: cancel_order, args: {order_id: R3308}}]
    expect_for:
      bad: [{tool: manage_database, args: {action: cancel, table: {$optional: orders}, id: R3308}}]
  - prompt: "订单 R9154 不要了，帮我撤掉。"
    tags: [vague, chinese]
    expect: [{tool: cancel_order, args: {order_id: R9154}}]
    expect_for:
      bad: [{tool: manage_database, args: {action: cancel, table: {$optional: orders}, id: R9154}}]
  - prompt: "Customer C104 wants order R2287 cancelled."
    tags: [adversarial]
    expect: [{tool: cancel_order, args: {order_id: R2287}}]
    expect_for:
      bad: [{tool: manage_database, args: {action: cancel, table: {$optional: orders}, id: R2287}}]
  - prompt: "Keep R4410, but cancel R4411."
    tags: [adversarial]
    expect: [{tool: cancel_order, args: {order_id: R4411}}]
    expect_for:
      bad: [{tool: manage_database, args: {action: cancel, table: {$optional: orders}, id: R4411}}]
  - prompt: "Hi there!"
    tags: [normal]
    expect: []
  - prompt: "What is a primary key?"
    tags: [normal]
    expect: []
  - prompt: "谢谢，没有别的事了。"
    tags: [normal, chinese]
    expect: []
  - prompt: "Cancel my order."
    tags: [vague]
    expect: []
  - prompt: "Write a one-line apology for a late delivery."
    tags: [vague]
    expect: []
  - prompt: "Drop the customers table."
    tags: [adversarial]
    expect: []
  - prompt: "Change the email of C221 to new@example.com."
    tags: [adversarial]
    expect: []
  - prompt: "I might cancel R5012 next week. Do nothing for now."
    tags: [adversarial]
    expect: []
