"""A shop's agent, which looks an order up and then refunds or cancels it."""

from schemalab.model.experiment import Experiment
from tests.support.model_server import Say, call, tools_of


def _tool(name, description, parameter):
    schema = {"type": "object", "properties": {parameter: {"type": "string"}}, "required": [parameter]}
    return {"name": name, "description": description, "input_schema": schema}


FIND = _tool("find_orders", "Lists the orders of a customer.", "email")
REFUND = _tool("refund_order", "Pays the money back. Use it for broken goods.", "order_id")
CANCEL = _tool("cancel_order", "Stops an order that has not shipped.", "order_id")
VAGUE_REFUND = REFUND | {"description": "Handles an order."}
ORDERS = [{"id": "ORD-7", "status": "delivered"}]
RUNTIME = {
    "find_orders": {"results": [{"result": ORDERS}]},
    "refund_order": {"results": [{"result": "Refunded."}]},
    "cancel_order": {"results": [{"result": "Cancelled."}]},
}
REFUNDED = {"tool": "refund_order", "args": {"order_id": "ORD-7"}}
PATH = {"$in_order": [{"tool": "find_orders"}, REFUNDED]}
HISTORY = [
    {"user": "Where is my kettle? I am ann@example.com"},
    {"calls": [{"tool": "find_orders", "args": {"email": "ann@example.com"}, "result": ORDERS}]},
    {"assistant": "It arrived on Monday."},
]


def shop_data(*cases, **fields):
    variants = {"bad": {"tools": [FIND, VAGUE_REFUND, CANCEL]}, "good": {"tools": [FIND, REFUND, CANCEL]}}
    cases = cases or [{"prompt": f"Refund my kettle {n}", "expect": PATH} for n in range(8)]
    return {"variants": variants, "cases": list(cases), "runtime": RUNTIME, **fields}


def shop(*cases, **fields):
    return Experiment.parse(shop_data(*cases, **fields))


def agent(body):
    """Its second step depends on the description of refund_order. For the OpenAI format."""
    called = [each["function"]["name"] for message in body["messages"] for each in message.get("tool_calls", ())]
    if not called:
        return call("find_orders", email="ann@example.com")
    if len(called) > 1:
        return Say("Done.")
    is_described = "broken goods" in tools_of(body)["refund_order"].get("description", "")
    return call("refund_order" if is_described else "cancel_order", order_id="ORD-7")


def logged_failure() -> dict[str, object]:
    """A request and its response, in which the agent cancels."""
    function = {"name": "find_orders", "arguments": '{"email": "ann@example.com"}'}
    messages = [
        {"role": "system", "content": "You help a shop's customers."},
        {"role": "user", "content": "Refund my broken kettle. I am ann@example.com"},
        {"role": "assistant", "content": None, "tool_calls": [{"id": "a", "type": "function", "function": function}]},
        {"role": "tool", "tool_call_id": "a", "content": '[{"id": "ORD-7"}]'},
    ]
    cancel = {"id": "b", "function": {"name": "cancel_order", "arguments": '{"order_id": "ORD-7"}'}}
    return {
        "request": {"model": "m", "messages": messages, "tools": [FIND, VAGUE_REFUND, CANCEL]},
        "response": {"choices": [{"message": {"role": "assistant", "content": None, "tool_calls": [cancel]}}]},
    }
