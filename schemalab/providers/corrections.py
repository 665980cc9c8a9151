"""What servers misreport about a reply."""

from schemalab.model.message import AssistantMessage
from schemalab.model.reply import Reply
from schemalab.providers.adapters.calls import with_distinct_ids
from schemalab.providers.request import Request

_TOKENS_OF_AN_EMPTY_REPLY = 3
_TOKENS_AROUND_REASONING = 12


def corrected(reply: Reply, request: Request) -> Reply:
    taken = {call.id for turn in request.messages if isinstance(turn, AssistantMessage) for call in turn.calls}
    if taken:  # some servers count from call_0 in every turn
        reply = reply.changed(blocks=with_distinct_ids(reply.blocks, taken))
    return with_swallowed_call(_with_hidden_limit(reply))


def _with_hidden_limit(reply: Reply) -> Reply:
    """Ollama and others report `tool_calls` for a reply that the output limit cut short."""
    usage, limit = reply.usage, reply.output_limit
    if usage is None or limit is None or reply.stop_reason != "tool_use":
        return reply
    # Some servers let reasoning go beyond the limit.
    at_limit = usage.output_tokens == limit or usage.output_tokens - usage.reasoning_tokens >= limit
    return reply.changed(stop_reason="max_tokens") if at_limit else reply


def with_swallowed_call(reply: Reply) -> Reply:
    """A server that cannot parse a call may drop it, which looks like a model that chose not to call."""
    if reply.calls or reply.lost_call:
        return reply
    if reply.stop_reason == "tool_use" or "malformed" in (reply.stop_reason or "").lower():
        return reply.changed(lost_call="The server reported a tool call but returned none.")
    if reply.usage is None or any(block.type == "thinking" for block in reply.blocks):  # which accounts for the tokens
        return reply
    tokens = reply.usage.output_tokens - reply.usage.reasoning_tokens
    harmless = _TOKENS_AROUND_REASONING if reply.usage.reasoning_tokens else _TOKENS_OF_AN_EMPTY_REPLY
    if reply.stop_reason in ("end_turn", None) and not reply.text.strip() and tokens > harmless:
        return reply.changed(
            lost_call=f"The model wrote {tokens} tokens, yet no text and no call came back: the server swallowed a "
            "call that it could not parse, such as one with broken JSON or an unknown name."
        )
    return reply
