"""Where one process counts requests for the rate limits.

The library's own memory storage starts a thread to scan every key each 10 ms, and two requests can race to start it.
"""

import threading
import time

from limits.storage import Storage

_SWEEP_SECONDS = 60


class Counters(Storage):
    STORAGE_SCHEME = ["counters"]
    base_exceptions = ValueError

    def __init__(self, uri: str | None = None, **_: object) -> None:
        super().__init__(uri)
        self._windows: dict[str, tuple[int, float]] = {}
        """The count, and when it ends."""
        self._lock, self._swept_at = threading.Lock(), time.time()

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        now = time.time()
        with self._lock:
            if now - self._swept_at > _SWEEP_SECONDS:
                self._windows, self._swept_at = {k: each for k, each in self._windows.items() if each[1] > now}, now
            count, ends = self._window(key) or (0, now + expiry)
            self._windows[key] = count + amount, ends
        return count + amount

    def _window(self, key: str) -> tuple[int, float] | None:
        window = self._windows.get(key)
        return window if window and window[1] > time.time() else None

    def get(self, key: str) -> int:
        return window[0] if (window := self._window(key)) else 0

    def get_expiry(self, key: str) -> float:
        return window[1] if (window := self._window(key)) else time.time()

    def check(self) -> bool:
        return True

    def reset(self) -> None:
        self._windows = {}

    def clear(self, key: str) -> None:
        self._windows.pop(key, None)
