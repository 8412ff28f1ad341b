"""A job's requests in flight to one model. Rate limits narrow it, and answers widen it."""

import asyncio
from collections import deque

_WIDENING = 0.1
"""For each answer. A rate limit takes off one, so that at most a tenth of requests meet one."""


class Window:
    def __init__(self, widest: int) -> None:
        self._widest = widest
        self.size = float(widest)
        self._inside = 0
        self._waiting: deque[asyncio.Future[None]] = deque()

    async def __aenter__(self) -> None:
        turn = asyncio.get_running_loop().create_future()
        self._waiting.append(turn)
        self._admit()
        await turn

    async def __aexit__(self, *_: object) -> None:
        self._inside -= 1
        self._admit()

    def narrow(self) -> None:
        self.size = max(1.0, min(self.size, self._inside) - 1)

    def widen(self) -> None:
        self.size = min(self._widest, self.size + _WIDENING)

    def _admit(self) -> None:
        while self._waiting and self._inside < int(self.size):
            if not (turn := self._waiting.popleft()).cancelled():
                self._inside += 1
                turn.set_result(None)
