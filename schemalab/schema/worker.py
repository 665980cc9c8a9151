"""The process behind `sandbox`: one JSON job a line in, one answer a line out."""

import faulthandler
import json
import sys
from importlib import import_module

from schemalab import limits
from schemalab.schema import schema_check

_MEMORY_BYTES = 4 * 2**30


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES, _MEMORY_BYTES))
    for line in sys.stdin.buffer:
        job = json.loads(line)
        # CEL loads only when needed, and before the clock starts.
        check = import_module("schemalab.schema.rule_check").check if "rules" in job else schema_check.check
        # This watchdog needs no interpreter lock, so it fires even inside a runaway regular expression.
        faulthandler.dump_traceback_later(limits.CHECK_SECONDS, exit=True)
        try:
            answer = {"value": check(**job)}
        except Exception as error:  # jsonschema raises all sorts for a broken schema
            answer = {"fault": schema_check.explain_fault(error)}
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
