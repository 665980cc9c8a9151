"""The engine's own process, so that a crash in native code spares the app. It ends when its parent does."""

import json
import os
import sys
from typing import Any

import xllamacpp


def parameters(config: dict[str, Any]) -> Any:
    params = xllamacpp.CommonParams()
    params.model.path = config["path"]
    params.chat_template = config["template"]
    params.n_ctx = config["context"]
    params.n_parallel = 1
    params.cache_ram_mib = max(256, (config["context"] - 4096) // 16)  # room for another variant's tools
    params.hostnames = ["127.0.0.1"]
    params.api_keys = [config["key"]]
    params.ui = False
    params.endpoint_slots = False
    params.offline = True
    params.verbosity = 1
    if config["tuned"] and not _has_gpu():
        # On a CPU, flash attention is much the slower way to generate. A GPU gains from it, and from large batches.
        params.flash_attn_type = xllamacpp.llama_flash_attn_type.LLAMA_FLASH_ATTN_TYPE_DISABLED
        # Attention then needs memory for a batch times the context. Progress and Stop are heeded between batches.
        params.n_batch = params.n_ubatch = 128
    return params


def _has_gpu() -> bool:
    return any("GPU" in device["type"].name for device in xllamacpp.get_device_info())


def main() -> None:
    config = json.loads(sys.stdin.readline())
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # the engine prints to stdout, which would fill the pipe
    server = xllamacpp.Server(parameters(config))
    print(server.listening_address, file=answers, flush=True)
    sys.stdin.read()
    os._exit(0)


if __name__ == "__main__":
    main()
