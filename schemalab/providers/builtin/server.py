"""The engine's own process, so that a crash in native code spares the app. It ends when its parent does."""

import json
import os
import sys

import xllamacpp


def main() -> None:
    config = json.loads(sys.stdin.readline())
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # the engine prints to stdout, which would fill the pipe
    params = xllamacpp.CommonParams()
    params.model.path = config["path"]
    params.chat_template = config["template"]
    params.n_ctx = config["context"]
    params.n_parallel = 1
    params.cache_ram_mib = 256
    params.hostnames = ["127.0.0.1"]
    params.api_keys = [config["key"]]
    params.ui = False
    params.endpoint_slots = False
    params.offline = True
    params.verbosity = 1
    server = xllamacpp.Server(params)
    print(server.listening_address, file=answers, flush=True)
    sys.stdin.read()
    os._exit(0)


if __name__ == "__main__":
    main()
