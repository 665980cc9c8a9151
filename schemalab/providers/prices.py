"""List prices, from the data bundled with genai-prices."""

from functools import lru_cache

from schemalab.model.reply import Usage
from schemalab.providers.endpoint import Endpoint


def cost_of(endpoint: Endpoint, usage: Usage | None) -> float | None:
    """In US dollars, or None when it is unknown."""
    if endpoint.is_free:
        return 0.0
    priced = endpoint.provider == "anthropic" or endpoint.base_url.startswith("https://")
    if usage is None or not priced or endpoint.provider == "ollama":
        return None
    return _list_price(endpoint.name, None if endpoint.provider == "anthropic" else endpoint.base_url, usage)


@lru_cache(maxsize=4096)
def _list_price(model: str, api_url: str | None, usage: Usage) -> float | None:
    import genai_prices

    tokens = genai_prices.Usage(**usage.model_dump())
    try:
        if api_url:
            return float(genai_prices.calc_price(tokens, model, provider_api_url=api_url).total_price)
        return float(genai_prices.calc_price(tokens, model, provider_id="anthropic").total_price)
    except (LookupError, ValueError):
        return None


def format_cost(cost: float | None) -> str:
    if cost is None:
        return "cost unknown"
    if cost == 0:
        return "free"
    return f"${cost:.2f}" if cost >= 0.1 else f"${cost:.4f}" if cost >= 0.0001 else "under $0.0001"
