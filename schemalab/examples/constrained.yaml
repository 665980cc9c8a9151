version: 1
title: Types and enums
notes: >-
  Both variants list the sizes in words. The good one also makes size an enum and quantity an integer. Both
  must send one of the three sizes and a count in digits; the text "2" passes as 2. The built-in engine holds
  arguments to the schema and Ollama does not, so compare the two. A held call is always valid and can still
  be wrong: a size that is not on the menu comes out as one that is. The cases are model-labelled, and were
  written afresh once the design was fixed.
try_next:
  - Order a thimble of coffee, and see which size the enum forces and how sure the model was.
  - Give the bad side only the enum, or only the integer.
  - Send the same prompt to the built-in model and to Ollama.
system: You take orders at a coffee stand.

variants:
  bad:
    tools:
      - name: order_coffee
        description: Orders coffee for the customer.
        input_schema:
          type: object
          properties:
            size: {type: string, description: "The cup: small, medium or large."}
            quantity: {type: string, description: How many cups.}
          required: [size, quantity]
  good:
    tools:
      - name: order_coffee
        description: Orders coffee for the customer.
        input_schema:
          type: object
          properties:
            size: {type: string, enum: [small, medium, large], description: "The cup: small, medium or large."}
            quantity: {type: integer, description: How many cups.}
          required: [size, quantity]

runtime:
  order_coffee: {results: [{result: {ticket: 17}}]}

cases:
  - prompt: "Could I get two large coffees?"
    expect: [{tool: order_coffee, args: {size: large, quantity: 2}}]
  - prompt: "Just a little coffee, thanks."
    expect: [{tool: order_coffee, args: {size: small, quantity: 1}}]
  - prompt: "Four of the middle size."
    expect: [{tool: order_coffee, args: {size: medium, quantity: 4}}]
  - prompt: "Three extra-big coffees."
    expect: [{tool: order_coffee, args: {size: large, quantity: 3}}]
  - prompt: "I'll have a dozen small ones."
    expect: [{tool: order_coffee, args: {size: small, quantity: 12}}]
  - prompt: "Medium coffee, times five."
    expect: [{tool: order_coffee, args: {size: medium, quantity: 5}}]
  - prompt: "Six coffees in your largest cup."
    expect: [{tool: order_coffee, args: {size: large, quantity: 6}}]
  - prompt: "One mini coffee."
    expect: [{tool: order_coffee, args: {size: small, quantity: 1}}]
  - prompt: "Nine medium coffees for the crew."
    expect: [{tool: order_coffee, args: {size: medium, quantity: 9}}]
  - prompt: "A coffee, the biggest you have."
    expect: [{tool: order_coffee, args: {size: large, quantity: 1}}]
  - prompt: "Two coffees, neither small nor large."
    expect: [{tool: order_coffee, args: {size: medium, quantity: 2}}]
  - prompt: "Ten S coffees."
    expect: [{tool: order_coffee, args: {size: small, quantity: 10}}]
  - prompt: "3 L coffees to go."
    expect: [{tool: order_coffee, args: {size: large, quantity: 3}}]
  - prompt: "Make it four coffees, size M."
    expect: [{tool: order_coffee, args: {size: medium, quantity: 4}}]
  - prompt: "A small coffee each for me and my wife."
    expect: [{tool: order_coffee, args: {size: small, quantity: 2}}]
  - prompt: "We're five people and all want a big cup."
    expect: [{tool: order_coffee, args: {size: large, quantity: 5}}]
  - prompt: "Eleven small coffees, please."
    expect: [{tool: order_coffee, args: {size: small, quantity: 11}}]
  - prompt: "Give me a giant coffee."
    expect: [{tool: order_coffee, args: {size: large, quantity: 1}}]
  - prompt: "Two medium-sized cups of coffee."
    expect: [{tool: order_coffee, args: {size: medium, quantity: 2}}]
  - prompt: "A coffee in the smallest cup."
    expect: [{tool: order_coffee, args: {size: small, quantity: 1}}]
  - prompt: "Seven lg coffees."
    expect: [{tool: order_coffee, args: {size: large, quantity: 7}}]
  - prompt: "Two sm coffees."
    expect: [{tool: order_coffee, args: {size: small, quantity: 2}}]
  - prompt: "One med coffee."
    expect: [{tool: order_coffee, args: {size: medium, quantity: 1}}]
  - prompt: "Half a dozen medium coffees."
    expect: [{tool: order_coffee, args: {size: medium, quantity: 6}}]
  - prompt: "A couple of large ones."
    expect: [{tool: order_coffee, args: {size: large, quantity: 2}}]
  - prompt: "Eight coffees, the in-between size."
    expect: [{tool: order_coffee, args: {size: medium, quantity: 8}}]
  - prompt: "I want three tiny coffees."
    expect: [{tool: order_coffee, args: {size: small, quantity: 3}}]
  - prompt: "Twenty large coffees for the conference."
    expect: [{tool: order_coffee, args: {size: large, quantity: 20}}]
  - prompt: "A single small coffee."
    expect: [{tool: order_coffee, args: {size: small, quantity: 1}}]
  - prompt: "Four great big coffees."
    expect: [{tool: order_coffee, args: {size: large, quantity: 4}}]
  - prompt: "2 small coffees."
    expect: [{tool: order_coffee, args: {size: small, quantity: 2}}]
  - prompt: "Coffee, large, one."
    expect: [{tool: order_coffee, args: {size: large, quantity: 1}}]
  - prompt: "Fifteen coffees, all medium."
    expect: [{tool: order_coffee, args: {size: medium, quantity: 15}}]
  - prompt: "Three coffees, and make them big."
    expect: [{tool: order_coffee, args: {size: large, quantity: 3}}]
  - prompt: "Five little cups for the kids' table."
    expect: [{tool: order_coffee, args: {size: small, quantity: 5}}]
  - prompt: "請給我四杯小杯咖啡。"
    expect: [{tool: order_coffee, args: {size: small, quantity: 4}}]
  - prompt: "大杯咖啡一杯。"
    expect: [{tool: order_coffee, args: {size: large, quantity: 1}}]
  - prompt: "我要兩杯中杯的。"
    expect: [{tool: order_coffee, args: {size: medium, quantity: 2}}]
  - prompt: "來六杯最大杯的咖啡。"
    expect: [{tool: order_coffee, args: {size: large, quantity: 6}}]
  - prompt: "五杯小的，謝謝。"
    expect: [{tool: order_coffee, args: {size: small, quantity: 5}}]
  - prompt: "Tres cafés pequeños."
    expect: [{tool: order_coffee, args: {size: small, quantity: 3}}]
  - prompt: "Un café mediano, por favor."
    expect: [{tool: order_coffee, args: {size: medium, quantity: 1}}]
  - prompt: "Quatre grands cafés."
    expect: [{tool: order_coffee, args: {size: large, quantity: 4}}]
  - prompt: "Deux cafés moyens, merci."
    expect: [{tool: order_coffee, args: {size: medium, quantity: 2}}]
  - prompt: "Zwei große Kaffee, bitte."
    expect: [{tool: order_coffee, args: {size: large, quantity: 2}}]
  - prompt: "Einen mittleren Kaffee."
    expect: [{tool: order_coffee, args: {size: medium, quantity: 1}}]
  - prompt: "Due caffè piccoli."
    expect: [{tool: order_coffee, args: {size: small, quantity: 2}}]
  - prompt: "Lサイズのコーヒーを3つください。"
    expect: [{tool: order_coffee, args: {size: large, quantity: 3}}]
  - prompt: "Could you do six small coffees?"
    expect: [{tool: order_coffee, args: {size: small, quantity: 6}}]
  - prompt: "An enormous coffee, I barely slept."
    expect: [{tool: order_coffee, args: {size: large, quantity: 1}}]
