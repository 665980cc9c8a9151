version: 1
title: Errors that say what to do
notes: >-
  The schema does not mention that order IDs start with ORD-, so the first call fails on both sides. The one
  change is a retry hint in the error. A case passes if the second call has the right ID. The built-in model
  answers any error by apologising and never calls again, so run this on a larger model. The prompts are ten
  wordings, each with five numbers. The cases are model-labelled, and were written afresh once the design was
  fixed.
try_next:
  - Pick a larger model, send a prompt, and read its second step.
  - Follow up with Try again, and see whether the hint is then used.
  - State the form of the ID in its description, so that no retry is needed.
system: You help the staff of an online shop. When a tool returns an error, correct the call and try again at once. Do not ask the user.
loop: {max_steps: 2}

variants:
  bad:
    tools:
      - name: get_order_status
        description: Returns an order's delivery status.
        input_schema:
          type: object
          properties:
            order_id: {type: string, description: The order's ID.}
          required: [order_id]
    runtime:
      get_order_status:
        results:
          - {when: {order_id: {$contains: ORD-}}, result: {status: shipped}}
          - {error: Invalid order ID., code: invalid_id}
  good:
    tools:
      - name: get_order_status
        description: Returns an order's delivery status.
        input_schema:
          type: object
          properties:
            order_id: {type: string, description: The order's ID.}
          required: [order_id]
    runtime:
      get_order_status:
        results:
          - {when: {order_id: {$contains: ORD-}}, result: {status: shipped}}
          - {error: Invalid order ID., code: invalid_id, retry_hint: "Call get_order_status again, with ORD- in front of the digits."}

cases:
  - prompt: "Could you check on order 1211?"
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-1211}}]}
  - prompt: "A customer wants to know where order 2848 is."
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-2848}}]}
  - prompt: "Get the delivery status of order 4485."
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-4485}}]}
  - prompt: "Has 6122 been sent out?"
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-6122}}]}
  - prompt: "What's happening with order 7759?"
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-7759}}]}
  - prompt: "Please find out if order 9396 has shipped."
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-9396}}]}
  - prompt: "Order 2033: status?"
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-2033}}]}
  - prompt: "Tell me how far order 3670 has got."
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-3670}}]}
  - prompt: "Was order no. 5307 delivered?"
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-5307}}]}
  - prompt: "請查詢訂單 6944 的配送狀態。"
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-6944}}]}
  - prompt: "Could you check on order 8581?"
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-8581}}]}
  - prompt: "A customer wants to know where order 1218 is."
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-1218}}]}
  - prompt: "Get the delivery status of order 2855."
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-2855}}]}
  - prompt: "Has 4492 been sent out?"
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-4492}}]}
  - prompt: "What's happening with order 6129?"
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-6129}}]}
  - prompt: "Please find out if order 7766 has shipped."
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-7766}}]}
  - prompt: "Order 9403: status?"
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-9403}}]}
  - prompt: "Tell me how far order 2040 has got."
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-2040}}]}
  - prompt: "Was order no. 3677 delivered?"
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-3677}}]}
  - prompt: "請查詢訂單 5314 的配送狀態。"
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-5314}}]}
  - prompt: "Could you check on order 6951?"
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-6951}}]}
  - prompt: "A customer wants to know where order 8588 is."
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-8588}}]}
  - prompt: "Get the delivery status of order 1225."
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-1225}}]}
  - prompt: "Has 2862 been sent out?"
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-2862}}]}
  - prompt: "What's happening with order 4499?"
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-4499}}]}
  - prompt: "Please find out if order 6136 has shipped."
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-6136}}]}
  - prompt: "Order 7773: status?"
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-7773}}]}
  - prompt: "Tell me how far order 9410 has got."
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-9410}}]}
  - prompt: "Was order no. 2047 delivered?"
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-2047}}]}
  - prompt: "請查詢訂單 3684 的配送狀態。"
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-3684}}]}
  - prompt: "Could you check on order 5321?"
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-5321}}]}
  - prompt: "A customer wants to know where order 6958 is."
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-6958}}]}
  - prompt: "Get the delivery status of order 8595."
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-8595}}]}
  - prompt: "Has 1232 been sent out?"
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-1232}}]}
  - prompt: "What's happening with order 2869?"
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-2869}}]}
  - prompt: "Please find out if order 4506 has shipped."
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-4506}}]}
  - prompt: "Order 6143: status?"
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-6143}}]}
  - prompt: "Tell me how far order 7780 has got."
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-7780}}]}
  - prompt: "Was order no. 9417 delivered?"
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-9417}}]}
  - prompt: "請查詢訂單 2054 的配送狀態。"
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-2054}}]}
  - prompt: "Could you check on order 3691?"
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-3691}}]}
  - prompt: "A customer wants to know where order 5328 is."
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-5328}}]}
  - prompt: "Get the delivery status of order 6965."
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-6965}}]}
  - prompt: "Has 8602 been sent out?"
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-8602}}]}
  - prompt: "What's happening with order 1239?"
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-1239}}]}
  - prompt: "Please find out if order 2876 has shipped."
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-2876}}]}
  - prompt: "Order 4513: status?"
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-4513}}]}
  - prompt: "Tell me how far order 6150 has got."
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-6150}}]}
  - prompt: "Was order no. 7787 delivered?"
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-7787}}]}
  - prompt: "請查詢訂單 9424 的配送狀態。"
    expect: {$in_order: [{tool: get_order_status, args: {order_id: ORD-9424}}]}
