"""Reading a log as cases: the time for each line, at 10,000 lines against 1,000."""

import json
import time

from benchmarks.common import Targets
from schemalab.formats.logs import read_log
from tests.support.shop import logged_failure


def seconds_a_line(count: int) -> float:
    line = json.dumps(logged_failure())
    text = "\n".join(line.replace("kettle", f"kettle {number}") for number in range(count))
    start = time.process_time()
    log = read_log(text)
    assert log
    assert len([turn.case for turn in log.turns]) == 2 * count
    return (time.process_time() - start) / count


if __name__ == "__main__":
    targets = Targets()
    seconds_a_line(10)  # the first use builds the validators
    small, large = seconds_a_line(1_000), seconds_a_line(10_000)
    targets.at_most("Time for each line, 10,000 against 1,000", large / small, 1.5, f"{1000 * large:.2f} ms a line.")
    targets.exit()
