"""The ways in which servers enforce a number of requests a minute. Each is told the time."""

from collections import deque


class Bucket:
    """Refills evenly. With a size of 1, "60 a minute" means one a second."""

    def __init__(self, per_minute: int, size: int) -> None:
        self.interval, self.size, self.empty_at = 60 / per_minute, size, float("-inf")

    def wait(self, now: float) -> float:
        """0 admits the request."""
        self.empty_at = max(self.empty_at, now - self.size * self.interval)
        if (left := self.empty_at + self.interval - now) > 1e-9:
            return left
        self.empty_at += self.interval
        return 0

    def least_seconds(self, calls: int) -> float:
        return (calls - self.size) * self.interval


class Window:
    """Counts the last 60 seconds, or if it is fixed, the minute that began with its first request."""

    def __init__(self, per_minute: int, is_fixed: bool) -> None:
        self.per_minute, self.is_fixed = per_minute, is_fixed
        self.admitted: deque[float] = deque()

    def wait(self, now: float) -> float:
        while self.admitted and self.admitted[0] + 60 <= now:
            self.admitted.popleft()
        if len(self.admitted) >= self.per_minute:
            return self.admitted[0] + 60 - now
        self.admitted.append(self.admitted[0] if self.is_fixed and self.admitted else now)
        return 0

    def least_seconds(self, calls: int) -> float:
        return (calls - 1) // self.per_minute * 60


def limiters(per_minute: int) -> dict[str, Bucket | Window]:
    return {
        "token bucket": Bucket(per_minute, per_minute),
        "no bursts": Bucket(per_minute, 1),
        "fixed window": Window(per_minute, is_fixed=True),
        "sliding window": Window(per_minute, is_fixed=False),
    }
