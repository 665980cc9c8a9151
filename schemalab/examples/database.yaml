version: 1
title: Narrow tools
notes: >-
  Both variants offer the same three jobs with the same parameters. One tool for all of them has to leave
  every parameter optional, since each action needs different ones. Both must pick the right job and give its
  values. The cases are model-labelled, and were written afresh once the design was fixed.
try_next:
  - Say in the description of action which parameters each action needs.
  - Make every parameter of manage_database required, and see what the model fills in.
  - Mark set_stock as risky on the Tools page. With one tool, every read would need approval too.
system: You help the staff of an online shop.

variants:
  bad:
    tools:
      - name: manage_database
        description: Finds a customer, gets an order or sets a product's stock.
        input_schema:
          type: object
          properties:
            action: {type: string, enum: [find_customer, get_order, set_stock], description: What to do.}
            email: {type: string, description: The customer's email address.}
            order_id: {type: integer, description: The order's number.}
            sku: {type: string, description: The product's code.}
            quantity: {type: integer, description: The new stock.}
          required: [action]
  good:
    tools:
      - name: find_customer
        description: Finds a customer.
        input_schema:
          type: object
          properties:
            email: {type: string, description: The customer's email address.}
          required: [email]
      - name: get_order
        description: Gets an order.
        input_schema:
          type: object
          properties:
            order_id: {type: integer, description: The order's number.}
          required: [order_id]
      - name: set_stock
        description: Sets a product's stock.
        input_schema:
          type: object
          properties:
            sku: {type: string, description: The product's code.}
            quantity: {type: integer, description: The new stock.}
          required: [sku, quantity]

runtime:
  manage_database:
    results:
      - {when: {action: find_customer}, result: Nothing was found.}
      - {when: {action: get_order}, result: {status: shipped}}
      - {result: Done.}
  find_customer: {results: [{result: Nothing was found.}]}
  get_order: {results: [{result: {status: shipped}}]}
  set_stock: {results: [{result: Done.}]}

cases:
  - prompt: "Search for the customer with the email gus@example.com."
    expect: [{tool: find_customer, args: {email: gus@example.com}}]
    expect_for: {bad: [{tool: manage_database, args: {action: find_customer, email: gus@example.com}}]}
  - prompt: "Is hana@example.com one of our customers?"
    expect: [{tool: find_customer, args: {email: hana@example.com}}]
    expect_for: {bad: [{tool: manage_database, args: {action: find_customer, email: hana@example.com}}]}
  - prompt: "Pull up the account of ivo@example.com."
    expect: [{tool: find_customer, args: {email: ivo@example.com}}]
    expect_for: {bad: [{tool: manage_database, args: {action: find_customer, email: ivo@example.com}}]}
  - prompt: "I have jade@example.com on the phone; get me their details."
    expect: [{tool: find_customer, args: {email: jade@example.com}}]
    expect_for: {bad: [{tool: manage_database, args: {action: find_customer, email: jade@example.com}}]}
  - prompt: "Customer lookup: kai@example.com"
    expect: [{tool: find_customer, args: {email: kai@example.com}}]
    expect_for: {bad: [{tool: manage_database, args: {action: find_customer, email: kai@example.com}}]}
  - prompt: "Show the profile for lena@example.com."
    expect: [{tool: find_customer, args: {email: lena@example.com}}]
    expect_for: {bad: [{tool: manage_database, args: {action: find_customer, email: lena@example.com}}]}
  - prompt: "What do we know about milo@example.com?"
    expect: [{tool: find_customer, args: {email: milo@example.com}}]
    expect_for: {bad: [{tool: manage_database, args: {action: find_customer, email: milo@example.com}}]}
  - prompt: "Check whether nora@example.com has registered."
    expect: [{tool: find_customer, args: {email: nora@example.com}}]
    expect_for: {bad: [{tool: manage_database, args: {action: find_customer, email: nora@example.com}}]}
  - prompt: "Get the customer record for omar@example.com."
    expect: [{tool: find_customer, args: {email: omar@example.com}}]
    expect_for: {bad: [{tool: manage_database, args: {action: find_customer, email: omar@example.com}}]}
  - prompt: "pia@example.com asks what address we have on file."
    expect: [{tool: find_customer, args: {email: pia@example.com}}]
    expect_for: {bad: [{tool: manage_database, args: {action: find_customer, email: pia@example.com}}]}
  - prompt: "Who uses the address quinn@example.com?"
    expect: [{tool: find_customer, args: {email: quinn@example.com}}]
    expect_for: {bad: [{tool: manage_database, args: {action: find_customer, email: quinn@example.com}}]}
  - prompt: "Bring up rosa@example.com, please."
    expect: [{tool: find_customer, args: {email: rosa@example.com}}]
    expect_for: {bad: [{tool: manage_database, args: {action: find_customer, email: rosa@example.com}}]}
  - prompt: "Find the shopper sami@example.com."
    expect: [{tool: find_customer, args: {email: sami@example.com}}]
    expect_for: {bad: [{tool: manage_database, args: {action: find_customer, email: sami@example.com}}]}
  - prompt: "幫我找 tao@example.com 這位客戶。"
    expect: [{tool: find_customer, args: {email: tao@example.com}}]
    expect_for: {bad: [{tool: manage_database, args: {action: find_customer, email: tao@example.com}}]}
  - prompt: "uma@example.com 是我們的會員嗎？"
    expect: [{tool: find_customer, args: {email: uma@example.com}}]
    expect_for: {bad: [{tool: manage_database, args: {action: find_customer, email: uma@example.com}}]}
  - prompt: "Busca al cliente vera@example.com."
    expect: [{tool: find_customer, args: {email: vera@example.com}}]
    expect_for: {bad: [{tool: manage_database, args: {action: find_customer, email: vera@example.com}}]}
  - prompt: "I need the name behind wes@example.com."
    expect: [{tool: find_customer, args: {email: wes@example.com}}]
    expect_for: {bad: [{tool: manage_database, args: {action: find_customer, email: wes@example.com}}]}
  - prompt: "Show order 5821."
    expect: [{tool: get_order, args: {order_id: 5821}}]
    expect_for: {bad: [{tool: manage_database, args: {action: get_order, order_id: 5821}}]}
  - prompt: "What's the status of order 307?"
    expect: [{tool: get_order, args: {order_id: 307}}]
    expect_for: {bad: [{tool: manage_database, args: {action: get_order, order_id: 307}}]}
  - prompt: "Get me the details of order 9946."
    expect: [{tool: get_order, args: {order_id: 9946}}]
    expect_for: {bad: [{tool: manage_database, args: {action: get_order, order_id: 9946}}]}
  - prompt: "Is order 1288 paid?"
    expect: [{tool: get_order, args: {order_id: 1288}}]
    expect_for: {bad: [{tool: manage_database, args: {action: get_order, order_id: 1288}}]}
  - prompt: "Which items are in order 64?"
    expect: [{tool: get_order, args: {order_id: 64}}]
    expect_for: {bad: [{tool: manage_database, args: {action: get_order, order_id: 64}}]}
  - prompt: "Look up order number 7350."
    expect: [{tool: get_order, args: {order_id: 7350}}]
    expect_for: {bad: [{tool: manage_database, args: {action: get_order, order_id: 7350}}]}
  - prompt: "A customer is asking about order 412."
    expect: [{tool: get_order, args: {order_id: 412}}]
    expect_for: {bad: [{tool: manage_database, args: {action: get_order, order_id: 412}}]}
  - prompt: "When was order 2675 placed?"
    expect: [{tool: get_order, args: {order_id: 2675}}]
    expect_for: {bad: [{tool: manage_database, args: {action: get_order, order_id: 2675}}]}
  - prompt: "Check order 839, please."
    expect: [{tool: get_order, args: {order_id: 839}}]
    expect_for: {bad: [{tool: manage_database, args: {action: get_order, order_id: 839}}]}
  - prompt: "What is the total of order 6103?"
    expect: [{tool: get_order, args: {order_id: 6103}}]
    expect_for: {bad: [{tool: manage_database, args: {action: get_order, order_id: 6103}}]}
  - prompt: "Order 95: where is it going?"
    expect: [{tool: get_order, args: {order_id: 95}}]
    expect_for: {bad: [{tool: manage_database, args: {action: get_order, order_id: 95}}]}
  - prompt: "I need to see purchase 4467."
    expect: [{tool: get_order, args: {order_id: 4467}}]
    expect_for: {bad: [{tool: manage_database, args: {action: get_order, order_id: 4467}}]}
  - prompt: "Bring up #1930 from the orders."
    expect: [{tool: get_order, args: {order_id: 1930}}]
    expect_for: {bad: [{tool: manage_database, args: {action: get_order, order_id: 1930}}]}
  - prompt: "請顯示訂單 728。"
    expect: [{tool: get_order, args: {order_id: 728}}]
    expect_for: {bad: [{tool: manage_database, args: {action: get_order, order_id: 728}}]}
  - prompt: "訂單 3514 付款了嗎？"
    expect: [{tool: get_order, args: {order_id: 3514}}]
    expect_for: {bad: [{tool: manage_database, args: {action: get_order, order_id: 3514}}]}
  - prompt: "Zeig mir Bestellung 256."
    expect: [{tool: get_order, args: {order_id: 256}}]
    expect_for: {bad: [{tool: manage_database, args: {action: get_order, order_id: 256}}]}
  - prompt: "Was order 8082 delivered?"
    expect: [{tool: get_order, args: {order_id: 8082}}]
    expect_for: {bad: [{tool: manage_database, args: {action: get_order, order_id: 8082}}]}
  - prompt: "Change the stock of AX-101 to 25."
    expect: [{tool: set_stock, args: {sku: AX-101, quantity: 25}}]
    expect_for: {bad: [{tool: manage_database, args: {action: set_stock, sku: AX-101, quantity: 25}}]}
  - prompt: "Update BT-77: 8 in stock."
    expect: [{tool: set_stock, args: {sku: BT-77, quantity: 8}}]
    expect_for: {bad: [{tool: manage_database, args: {action: set_stock, sku: BT-77, quantity: 8}}]}
  - prompt: "The stock level for CR-560 should be 140."
    expect: [{tool: set_stock, args: {sku: CR-560, quantity: 140}}]
    expect_for: {bad: [{tool: manage_database, args: {action: set_stock, sku: CR-560, quantity: 140}}]}
  - prompt: "We now hold 60 units of DM-23."
    expect: [{tool: set_stock, args: {sku: DM-23, quantity: 60}}]
    expect_for: {bad: [{tool: manage_database, args: {action: set_stock, sku: DM-23, quantity: 60}}]}
  - prompt: "Set EL-908 to 12 pieces."
    expect: [{tool: set_stock, args: {sku: EL-908, quantity: 12}}]
    expect_for: {bad: [{tool: manage_database, args: {action: set_stock, sku: EL-908, quantity: 12}}]}
  - prompt: "After the count, FP-314 stands at 33."
    expect: [{tool: set_stock, args: {sku: FP-314, quantity: 33}}]
    expect_for: {bad: [{tool: manage_database, args: {action: set_stock, sku: FP-314, quantity: 33}}]}
  - prompt: "Correct the inventory of GN-45 to 0."
    expect: [{tool: set_stock, args: {sku: GN-45, quantity: 0}}]
    expect_for: {bad: [{tool: manage_database, args: {action: set_stock, sku: GN-45, quantity: 0}}]}
  - prompt: "Record a stock of 75 for HS-682."
    expect: [{tool: set_stock, args: {sku: HS-682, quantity: 75}}]
    expect_for: {bad: [{tool: manage_database, args: {action: set_stock, sku: HS-682, quantity: 75}}]}
  - prompt: "There are only 2 of JV-19 left; update the stock."
    expect: [{tool: set_stock, args: {sku: JV-19, quantity: 2}}]
    expect_for: {bad: [{tool: manage_database, args: {action: set_stock, sku: JV-19, quantity: 2}}]}
  - prompt: "Put KW-730 at 200 units."
    expect: [{tool: set_stock, args: {sku: KW-730, quantity: 200}}]
    expect_for: {bad: [{tool: manage_database, args: {action: set_stock, sku: KW-730, quantity: 200}}]}
  - prompt: "New stock for product LZ-256: 18."
    expect: [{tool: set_stock, args: {sku: LZ-256, quantity: 18}}]
    expect_for: {bad: [{tool: manage_database, args: {action: set_stock, sku: LZ-256, quantity: 18}}]}
  - prompt: "Make the quantity of MQ-84 50."
    expect: [{tool: set_stock, args: {sku: MQ-84, quantity: 50}}]
    expect_for: {bad: [{tool: manage_database, args: {action: set_stock, sku: MQ-84, quantity: 50}}]}
  - prompt: "Stock take says 91 for NY-417. Save that."
    expect: [{tool: set_stock, args: {sku: NY-417, quantity: 91}}]
    expect_for: {bad: [{tool: manage_database, args: {action: set_stock, sku: NY-417, quantity: 91}}]}
  - prompt: "請把 PD-62 的庫存設為 10。"
    expect: [{tool: set_stock, args: {sku: PD-62, quantity: 10}}]
    expect_for: {bad: [{tool: manage_database, args: {action: set_stock, sku: PD-62, quantity: 10}}]}
  - prompt: "RU-395 現在庫存是 6，請更新。"
    expect: [{tool: set_stock, args: {sku: RU-395, quantity: 6}}]
    expect_for: {bad: [{tool: manage_database, args: {action: set_stock, sku: RU-395, quantity: 6}}]}
  - prompt: "Pon el stock de SE-58 en 44."
    expect: [{tool: set_stock, args: {sku: SE-58, quantity: 44}}]
    expect_for: {bad: [{tool: manage_database, args: {action: set_stock, sku: SE-58, quantity: 44}}]}
