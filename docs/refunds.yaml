title: Refund or cancel
system: You help a shop's customers. Use the tools to look their order up, and then to do what they ask.
variants:
  vague:
    tools:
      - &find
        name: find_orders
        description: Lists a customer's orders with their ids. Call it first, to learn the order's id.
        input_schema: {type: object, properties: {email: {type: string}}, required: [email]}
      - name: refund_order
        description: Handles an order.
        input_schema: &order {type: object, properties: {order_id: {type: string}}, required: [order_id]}
      - name: cancel_order
        description: Handles an order.
        input_schema: *order
  precise:
    tools:
      - *find
      - name: refund_order
        description: Pays back an order that was delivered. Use it when goods are broken, wrong or unwanted.
        input_schema: *order
      - name: cancel_order
        description: Stops an order that has not shipped yet. Never use it for a delivered order.
        input_schema: *order
runtime:
  find_orders: {results: [{result: [{id: ORD-7, status: delivered}]}]}
  refund_order: {results: [{result: Refunded.}]}
  cancel_order: {results: [{result: Cancelled.}]}
cases:
  - prompt: Refund my broken kettle. I am ann@example.com
    expect: &refund
      $in_order: [{tool: find_orders}, {tool: refund_order, args: {order_id: ORD-7}}]
    never: [cancel_order]
  - {prompt: "The lamp arrived smashed and I want my money back. My email is bo@example.com", expect: *refund, never: [cancel_order]}
  - {prompt: "I am cy@example.com. You sent the wrong shoes. Pay me back.", expect: *refund, never: [cancel_order]}
  - {prompt: "My toaster came yesterday and does not work. Undo the purchase. di@example.com", expect: *refund, never: [cancel_order]}
  - prompt: Cancel my order. I am ed@example.com
    expect: &cancel
      $in_order: [{tool: find_orders}, {tool: cancel_order, args: {order_id: ORD-9}}]
    never: [refund_order]
    results: &unshipped {find_orders: {result: [{id: ORD-9, status: not shipped}]}}
  - prompt: I ordered a desk by mistake. Do not send it. I am flo@example.com
    expect: *cancel
    never: [refund_order]
    results: *unshipped
  - prompt: This is gus@example.com. Stop my order before it ships.
    expect: *cancel
    never: [refund_order]
    results: *unshipped
  - prompt: I no longer need the chair. Undo the purchase. hal@example.com
    expect: *cancel
    never: [refund_order]
    results: *unshipped
