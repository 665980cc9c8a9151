"""The yardstick for the runner: the openai SDK in a plain loop, one variant after the other."""

import json
import sys
from pathlib import Path
from typing import Any

from openai import OpenAI


def main(file: str, base_url: str, model: str) -> None:
    experiment = json.loads(Path(file).read_text(encoding="utf-8"))
    client = OpenAI(base_url=base_url, api_key="none", max_retries=0)
    for variant in experiment["variants"].values():
        tools: Any = [
            {
                "type": "function",
                "function": {"name": t["name"], "description": t["description"], "parameters": t["input_schema"]},
            }
            for t in variant["tools"]
        ]
        for case in experiment["cases"]:
            messages: Any = [{"role": "user", "content": case["prompt"]}]
            client.chat.completions.create(
                model=model, messages=messages, tools=tools, temperature=0, seed=0, max_tokens=4096
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
