"""What a model's bills so far show: whether a call's reservation really bounds its cost."""

import math
from collections import Counter
from typing import Any

from mirrorlab.config.models import Model
from mirrorlab.sampling.failures import Halt
from mirrorlab.sampling.money.prices import worst_case
from mirrorlab.sampling.request import Request

PROOF = 8
"""So many bills within their reservations show that a limit on tokens holds."""


class Bills:
    """Those in one model's folder, by the id that was called."""

    def __init__(self) -> None:
        self._within = Counter[tuple[str, Any]]()
        self._overrun: dict[str, float] = {}
        self._bills_beyond_limit: set[str] = set()

    def add(self, record: dict[str, Any]) -> None:
        usd, reserved = record["cost_usd"], record.get("reserved_usd")
        if not (usd and reserved):
            return
        model_id, limit = (
            record["request"]["model"],
            record["request"]["settings"].get("max_tokens"),
        )
        if is_overrun(usd, reserved):
            self._overrun[model_id] = max(usd, self._overrun.get(model_id, 0))
        else:
            self._within[model_id, limit] += 1
        if _counts_thinking_apart(record) or record["usage"]["output"] > (limit or math.inf):
            self._bills_beyond_limit.add(model_id)

    def within(self, request: Request) -> int:
        """Return how many calls with this one's limit cost no more than was reserved."""
        return self._within[request.model_id, request.settings.get("max_tokens")]

    def doubt(self, request: Request) -> float:
        """Return 1 until the bills are proof, and then ever less, since a late one may overrun."""
        return PROOF / self.within(request) if self.are_proof(request) else 1

    def are_proof(self, request: Request) -> bool:
        return self.within(request) >= PROOF and request.model_id not in self._bills_beyond_limit

    def require_bounded(self, name: str, request: Request, reserved: float) -> None:
        """Raise Halt if a call has passed its reservation, and cost more than this one's."""
        if is_overrun(usd := self._overrun.get(request.model_id, 0), reserved):
            raise overrun(name, usd, reserved)


def reservation(name: str, model: Model, request: Request, further_tokens: int = 0) -> float:
    return max(worst_case(name, model, request, further_tokens), model.reserve_usd)


def overrun(name: str, usd: float, reserved: float) -> Halt:
    return Halt(
        f"A call cost ${usd:.4f} where ${reserved:.4f} was reserved, so the budget cannot be held. "
        "The provider may bill thinking beyond max_tokens, or charge more than the price. Set "
        f"models.{name}.reserve_usd to the most that one call can cost, such as "
        f"{float(f'{4 * usd:.2g}'):g}."
    )


def is_overrun(usd: float, reserved: float) -> bool:
    return usd > reserved and not math.isclose(usd, reserved)


def _counts_thinking_apart(record: dict[str, Any]) -> bool:
    """A server that leaves thinking out of the completion's tokens leaves it out of their limit."""
    match record.get("raw"):
        case {"usage": {"completion_tokens": int(counted)}}:
            return bool(0 <= counted < record["usage"]["output"])
    return False
