"""List prices, from the data bundled with genai-prices."""

from functools import lru_cache

from schemalab.model.reply import Usage
from schemalab.providers.endpoint import Endpoint


def cost_of(endpoint: Endpoint, usage: Usage | None) -> float | None:
    """In US dollars, or None when it is unknown."""
    if endpoint.is_free:
        return 0.0
    profile = endpoint.profile
    is_priced = not profile.is_local and (profile.price_list or endpoint.base_url.startswith("https://"))
    return _list_price(endpoint.name, profile.price_list, endpoint.base_url, usage) if usage and is_priced else None


@lru_cache(maxsize=4096)
def _list_price(model: str, price_list: str, api_url: str, usage: Usage) -> float | None:
    import genai_prices

    tokens = genai_prices.Usage(**usage.model_dump(exclude={"reasoning_tokens"}))
    try:
        if not price_list:
            return float(genai_prices.calc_price(tokens, model, provider_api_url=api_url).total_price)
        return float(genai_prices.calc_price(tokens, model, provider_id=price_list).total_price)
    except (LookupError, ValueError):
        return None


def format_cost(cost: float | None) -> str:
    if cost is None:
        return "cost unknown"
    if cost == 0:
        return "free"
    return f"${cost:.2f}" if cost >= 0.1 else f"${cost:.4f}" if cost >= 0.0001 else "under $0.0001"
