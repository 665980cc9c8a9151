version: 1
title: Names that explain
notes: >-
  The four tools have the same descriptions and parameters on both sides. Only their names differ, and only
  the choice of tool is checked. Each case expects the same tool of both variants, under that variant's name
  for it. The cases are model-labelled, and were written afresh once the design was fixed.
try_next:
  - Rename only process_order to cancel_order, and ask to cancel an order.
  - Swap two of the good names, and see whether the model follows the name or the description.
  - Move order_action to the end of the list.
system: You help the customers of an online shop.

variants:
  bad:
    tools:
      - name: order_action
        description: Gets an order's delivery status.
        input_schema:
          type: object
          properties:
            order_id: {type: string, description: The order's number.}
          required: [order_id]
      - name: process_order
        description: Stops an order before it ships.
        input_schema:
          type: object
          properties:
            order_id: {type: string, description: The order's number.}
          required: [order_id]
      - name: handle_order
        description: Gives the money for an order back.
        input_schema:
          type: object
          properties:
            order_id: {type: string, description: The order's number.}
          required: [order_id]
      - name: manage_order
        description: Emails an order's invoice.
        input_schema:
          type: object
          properties:
            order_id: {type: string, description: The order's number.}
          required: [order_id]
  good:
    tools:
      - name: track_order
        description: Gets an order's delivery status.
        input_schema:
          type: object
          properties:
            order_id: {type: string, description: The order's number.}
          required: [order_id]
      - name: cancel_order
        description: Stops an order before it ships.
        input_schema:
          type: object
          properties:
            order_id: {type: string, description: The order's number.}
          required: [order_id]
      - name: refund_order
        description: Gives the money for an order back.
        input_schema:
          type: object
          properties:
            order_id: {type: string, description: The order's number.}
          required: [order_id]
      - name: send_invoice
        description: Emails an order's invoice.
        input_schema:
          type: object
          properties:
            order_id: {type: string, description: The order's number.}
          required: [order_id]

runtime:
  order_action: {results: [{result: {status: shipped}}]}
  process_order: {results: [{result: Done.}]}
  handle_order: {results: [{result: Done.}]}
  manage_order: {results: [{result: Done.}]}
  track_order: {results: [{result: {status: shipped}}]}
  cancel_order: {results: [{result: Done.}]}
  refund_order: {results: [{result: Done.}]}
  send_invoice: {results: [{result: Done.}]}

cases:
  - prompt: "Can you tell me where order 3301 is?"
    expect: [{tool: track_order}]
    expect_for: {bad: [{tool: order_action}]}
  - prompt: "Is order 480 out for delivery?"
    expect: [{tool: track_order}]
    expect_for: {bad: [{tool: order_action}]}
  - prompt: "I'm still waiting for order 9172."
    expect: [{tool: track_order}]
    expect_for: {bad: [{tool: order_action}]}
  - prompt: "What's the delivery date of order 25?"
    expect: [{tool: track_order}]
    expect_for: {bad: [{tool: order_action}]}
  - prompt: "Did order 6044 leave the warehouse?"
    expect: [{tool: track_order}]
    expect_for: {bad: [{tool: order_action}]}
  - prompt: "Any update on the shipping of order 713?"
    expect: [{tool: track_order}]
    expect_for: {bad: [{tool: order_action}]}
  - prompt: "Order 1580: has it been dispatched?"
    expect: [{tool: track_order}]
    expect_for: {bad: [{tool: order_action}]}
  - prompt: "How far along is order 842?"
    expect: [{tool: track_order}]
    expect_for: {bad: [{tool: order_action}]}
  - prompt: "Follow order 5009 for me."
    expect: [{tool: track_order}]
    expect_for: {bad: [{tool: order_action}]}
  - prompt: "Will order 361 come today?"
    expect: [{tool: track_order}]
    expect_for: {bad: [{tool: order_action}]}
  - prompt: "我的訂單 7720 什麼時候會到？"
    expect: [{tool: track_order}]
    expect_for: {bad: [{tool: order_action}]}
  - prompt: "¿Dónde está mi pedido 194?"
    expect: [{tool: track_order}]
    expect_for: {bad: [{tool: order_action}]}
  - prompt: "Give me the tracking for order 2468."
    expect: [{tool: track_order}]
    expect_for: {bad: [{tool: order_action}]}
  - prompt: "Please cancel my order 5531."
    expect: [{tool: cancel_order}]
    expect_for: {bad: [{tool: process_order}]}
  - prompt: "Stop order 207 before it goes out."
    expect: [{tool: cancel_order}]
    expect_for: {bad: [{tool: process_order}]}
  - prompt: "I've changed my mind about order 8816; do not send it."
    expect: [{tool: cancel_order}]
    expect_for: {bad: [{tool: process_order}]}
  - prompt: "Scrap order 43."
    expect: [{tool: cancel_order}]
    expect_for: {bad: [{tool: process_order}]}
  - prompt: "Order 6702 is a duplicate, cancel it."
    expect: [{tool: cancel_order}]
    expect_for: {bad: [{tool: process_order}]}
  - prompt: "Withdraw order 159, please."
    expect: [{tool: cancel_order}]
    expect_for: {bad: [{tool: process_order}]}
  - prompt: "I no longer need order 3948."
    expect: [{tool: cancel_order}]
    expect_for: {bad: [{tool: process_order}]}
  - prompt: "Can you halt order 720?"
    expect: [{tool: cancel_order}]
    expect_for: {bad: [{tool: process_order}]}
  - prompt: "Cancellation request for order 1113."
    expect: [{tool: cancel_order}]
    expect_for: {bad: [{tool: process_order}]}
  - prompt: "Don't ship order 864."
    expect: [{tool: cancel_order}]
    expect_for: {bad: [{tool: process_order}]}
  - prompt: "我想取消訂單 2957。"
    expect: [{tool: cancel_order}]
    expect_for: {bad: [{tool: process_order}]}
  - prompt: "Bitte Bestellung 612 stornieren."
    expect: [{tool: cancel_order}]
    expect_for: {bad: [{tool: process_order}]}
  - prompt: "Abort order 4075."
    expect: [{tool: cancel_order}]
    expect_for: {bad: [{tool: process_order}]}
  - prompt: "I'd like a refund for order 7741."
    expect: [{tool: refund_order}]
    expect_for: {bad: [{tool: handle_order}]}
  - prompt: "Give me my money back for order 318."
    expect: [{tool: refund_order}]
    expect_for: {bad: [{tool: handle_order}]}
  - prompt: "Order 5260 was faulty; please repay me."
    expect: [{tool: refund_order}]
    expect_for: {bad: [{tool: handle_order}]}
  - prompt: "The shoes in order 97 don't fit. Refund them."
    expect: [{tool: refund_order}]
    expect_for: {bad: [{tool: handle_order}]}
  - prompt: "Credit my card for order 4483."
    expect: [{tool: refund_order}]
    expect_for: {bad: [{tool: handle_order}]}
  - prompt: "I was promised a refund on order 650."
    expect: [{tool: refund_order}]
    expect_for: {bad: [{tool: handle_order}]}
  - prompt: "Please reimburse order 1925."
    expect: [{tool: refund_order}]
    expect_for: {bad: [{tool: handle_order}]}
  - prompt: "Order 8032 never worked and I want the price back."
    expect: [{tool: refund_order}]
    expect_for: {bad: [{tool: handle_order}]}
  - prompt: "Return the payment for order 276."
    expect: [{tool: refund_order}]
    expect_for: {bad: [{tool: handle_order}]}
  - prompt: "Can I have order 3617 refunded?"
    expect: [{tool: refund_order}]
    expect_for: {bad: [{tool: handle_order}]}
  - prompt: "訂單 9408 有瑕疵，請退錢。"
    expect: [{tool: refund_order}]
    expect_for: {bad: [{tool: handle_order}]}
  - prompt: "Je veux être remboursé pour la commande 581."
    expect: [{tool: refund_order}]
    expect_for: {bad: [{tool: handle_order}]}
  - prompt: "Email me the invoice for order 2094."
    expect: [{tool: send_invoice}]
    expect_for: {bad: [{tool: manage_order}]}
  - prompt: "I lost the invoice of order 735."
    expect: [{tool: send_invoice}]
    expect_for: {bad: [{tool: manage_order}]}
  - prompt: "Could I have a receipt for order 6158?"
    expect: [{tool: send_invoice}]
    expect_for: {bad: [{tool: manage_order}]}
  - prompt: "Our finance team needs an invoice for order 49."
    expect: [{tool: send_invoice}]
    expect_for: {bad: [{tool: manage_order}]}
  - prompt: "Resend the invoice, order 8370."
    expect: [{tool: send_invoice}]
    expect_for: {bad: [{tool: manage_order}]}
  - prompt: "I need proof of purchase for order 512."
    expect: [{tool: send_invoice}]
    expect_for: {bad: [{tool: manage_order}]}
  - prompt: "Please forward the bill for order 1766."
    expect: [{tool: send_invoice}]
    expect_for: {bad: [{tool: manage_order}]}
  - prompt: "Invoice for order 903, please."
    expect: [{tool: send_invoice}]
    expect_for: {bad: [{tool: manage_order}]}
  - prompt: "For my taxes I need the invoice of order 4221."
    expect: [{tool: send_invoice}]
    expect_for: {bad: [{tool: manage_order}]}
  - prompt: "Send the VAT invoice for order 688."
    expect: [{tool: send_invoice}]
    expect_for: {bad: [{tool: manage_order}]}
  - prompt: "請把訂單 3549 的發票寄給我。"
    expect: [{tool: send_invoice}]
    expect_for: {bad: [{tool: manage_order}]}
  - prompt: "Envíeme la factura del pedido 127."
    expect: [{tool: send_invoice}]
    expect_for: {bad: [{tool: manage_order}]}
