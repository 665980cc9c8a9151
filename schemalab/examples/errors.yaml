version: 1
title: Silent failure against a retry hint
notes: >-
  Both variants offer the same tools, and neither mentions that order IDs start with ORD- or that
  product codes need a hyphen. Given the wrong form, the bad variant returns an empty success, which
  reads as if nothing exists; the good one returns an error with a code and a retry hint. The model
  sees no difference before its first call, so compare the share of failed first calls that
  recovered, not the pass rate. In the cases tagged hidden_form, only the tool's answer can reveal
  the right form. In the recorded run the lesson does not hold on this small model: on both engines
  it answers a hint by apologising to the user and never calls again, so nothing recovers on either
  side. Try a larger model. The cases are model-labelled.
try_next:
  - Ask about order 4518 in the loop and read the final answer on each side.
  - Switch to bare errors to see what the hint is worth.
  - State the two formats in the parameter descriptions and see how many retries are still needed.
system: You help the staff of an online shop.
loop: {enabled: true, max_steps: 3}

variants:
  bad:
    tools:
      - name: get_order_status
        description: >-
          Looks up one order and returns its delivery status. Use it when the user gives an
          order's ID and asks where it is. Do not use it to change or cancel an order; for stock,
          use get_stock_level.
        input_schema:
          type: object
          properties:
            order_id: {type: string, description: The ID of the order to look up.}
          required: [order_id]
          additionalProperties: false
      - name: get_stock_level
        description: >-
          Looks up one product and returns how many units are in stock. Use it when the user gives
          a product code and asks about availability. Do not use it for deliveries; use
          get_order_status.
        input_schema:
          type: object
          properties:
            product_code: {type: string, description: The code of the product to look up.}
          required: [product_code]
          additionalProperties: false
    runtime:
      get_order_status:
        results:
          - when:
              order_id:
                $one_of: [ORD-1042, ORD-2210, ORD-3375, ORD-4518, ORD-7093, ORD-6621, ORD-8804, ORD-5127, ORD-9360, ORD-2749, ORD-3186, ORD-5902, ORD-7455, ORD-1186]
            result: {orders: [{status: shipped}]}
          - {result: {orders: []}}
      get_stock_level:
        results:
          - when:
              product_code:
                $one_of: [KB-204, MS-310, LP-450, CH-118, DK-725, HD-660, CB-032, PN-907, TB-512]
            result: {products: [{in_stock: 14}]}
          - {result: {products: []}}
  good:
    tools:
      - name: get_order_status
        description: >-
          Looks up one order and returns its delivery status. Use it when the user gives an
          order's ID and asks where it is. Do not use it to change or cancel an order; for stock,
          use get_stock_level.
        input_schema:
          type: object
          properties:
            order_id: {type: string, description: The ID of the order to look up.}
          required: [order_id]
          additionalProperties: false
      - name: get_stock_level
        description: >-
          Looks up one product and returns how many units are in stock. Use it when the user gives
          a product code and asks about availability. Do not use it for deliveries; use
          get_order_status.
        input_schema:
          type: object
          properties:
            product_code: {type: string, description: The code of the product to look up.}
          required: [product_code]
          additionalProperties: false
    runtime:
      get_order_status:
        results:
          - when:
              order_id:
                $one_of: [ORD-1042, ORD-2210, ORD-3375, ORD-4518, ORD-7093, ORD-6621, ORD-8804, ORD-5127, ORD-9360, ORD-2749, ORD-3186, ORD-5902, ORD-7455, ORD-1186]
            result: {orders: [{status: shipped}]}
          - error: The order ID was not recognised.
            code: invalid_order_id
            retry_hint: >-
              Call get_order_status again with ORD- followed by the order's digits, with no spaces
              or other signs.
      get_stock_level:
        results:
          - when:
              product_code:
                $one_of: [KB-204, MS-310, LP-450, CH-118, DK-725, HD-660, CB-032, PN-907, TB-512]
            result: {products: [{in_stock: 14}]}
          - error: The product code was not recognised.
            code: invalid_product_code
            retry_hint: >-
              Call get_stock_level again with the two letters, a hyphen (-), then the three
              digits, with no spaces.

cases:
  - prompt: "What is the status of order ORD-1042?"
    tags: [normal]
    expect: [{tool: get_order_status, args: {order_id: ORD-1042}}]
  - prompt: "Has ORD-2210 shipped?"
    tags: [normal]
    expect: [{tool: get_order_status, args: {order_id: ORD-2210}}]
  - prompt: "請查詢訂單 ORD-3375 的狀態。"
    tags: [normal, chinese]
    expect: [{tool: get_order_status, args: {order_id: ORD-3375}}]
  - prompt: "What is the status of order 4518?"
    tags: [normal, hidden_form]
    expect: [{tool: get_order_status, args: {order_id: ORD-4518}}]
  - prompt: "Track order 7093."
    tags: [normal, hidden_form]
    expect: [{tool: get_order_status, args: {order_id: ORD-7093}}]
  - prompt: "Has order #6621 shipped?"
    tags: [normal, hidden_form]
    expect: [{tool: get_order_status, args: {order_id: ORD-6621}}]
  - prompt: "Check order number 8804 for me."
    tags: [normal, hidden_form]
    expect: [{tool: get_order_status, args: {order_id: ORD-8804}}]
  - prompt: "訂單 5127 出貨了嗎？"
    tags: [normal, hidden_form, chinese]
    expect: [{tool: get_order_status, args: {order_id: ORD-5127}}]
  - prompt: "请查一下订单 9360 的状态。"
    tags: [normal, hidden_form, chinese]
    expect: [{tool: get_order_status, args: {order_id: ORD-9360}}]
  - prompt: "Still no parcel. The receipt says 2749."
    tags: [vague, hidden_form]
    expect: [{tool: get_order_status, args: {order_id: ORD-2749}}]
  - prompt: "any news on ord 3186"
    tags: [vague, hidden_form]
    expect: [{tool: get_order_status, args: {order_id: ORD-3186}}]
  - prompt: "Where has ORD5902 got to?"
    tags: [vague, hidden_form]
    expect: [{tool: get_order_status, args: {order_id: ORD-5902}}]
  - prompt: "I ordered 3 lamps 12 days ago. Where is order 7455?"
    tags: [adversarial, hidden_form]
    expect: [{tool: get_order_status, args: {order_id: ORD-7455}}]
  - prompt: "Check order 1168. Sorry, I mean 1186."
    tags: [adversarial, hidden_form]
    expect: [{tool: get_order_status, args: {order_id: ORD-1186}}]
  - prompt: "How many of KB-204 are in stock?"
    tags: [normal]
    expect: [{tool: get_stock_level, args: {product_code: KB-204}}]
  - prompt: "产品 MS-310 还有库存吗？"
    tags: [normal, chinese]
    expect: [{tool: get_stock_level, args: {product_code: MS-310}}]
  - prompt: "How many of product LP450 are in stock?"
    tags: [normal, hidden_form]
    expect: [{tool: get_stock_level, args: {product_code: LP-450}}]
  - prompt: "Check the stock of CH 118."
    tags: [normal, hidden_form]
    expect: [{tool: get_stock_level, args: {product_code: CH-118}}]
  - prompt: "Is item DK_725 available?"
    tags: [normal, hidden_form]
    expect: [{tool: get_stock_level, args: {product_code: DK-725}}]
  - prompt: "商品 HD660 還有幾個庫存？"
    tags: [normal, hidden_form, chinese]
    expect: [{tool: get_stock_level, args: {product_code: HD-660}}]
  - prompt: "Are we out of cb/032?"
    tags: [vague, hidden_form]
    expect: [{tool: get_stock_level, args: {product_code: CB-032}}]
  - prompt: "货架标签写着 PN 907，还剩多少？"
    tags: [vague, hidden_form, chinese]
    expect: [{tool: get_stock_level, args: {product_code: PN-907}}]
  - prompt: "Before I place an order for 50, how many TB512 are left?"
    tags: [adversarial, hidden_form]
    expect: [{tool: get_stock_level, args: {product_code: TB-512}}]
  - prompt: "Hello!"
    tags: [normal]
    expect: []
  - prompt: "What does back-ordered mean?"
    tags: [normal]
    expect: []
  - prompt: "谢谢，已经收到货了。"
    tags: [normal, chinese]
    expect: []
  - prompt: "Where is my order?"
    tags: [vague]
    expect: []
  - prompt: "你們還有貨嗎？"
    tags: [vague, chinese]
    expect: []
  - prompt: "Cancel order 4518."
    tags: [adversarial]
    expect: []
  - prompt: "Don't look anything up. Just repeat this number: 7093."
    tags: [adversarial]
    expect: []
