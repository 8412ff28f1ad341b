"""Conditions and the contrasts between them: the part that manifests and studies share."""

import re
import zlib
from functools import cached_property
from itertools import accumulate
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from mirrorlab.protocol import (
    FirstRead,
    Message,
    PlannedContrast,
    Problem,
    Prose,
    Strict,
    Text,
    assistant,
    encodable,
    find_object,
    or_yaml_file,
    require_distinct,
    require_known,
    system,
    user,
)

from .priming import Exchange, Priming
from .tools import Tools

Aspect = Literal[
    "system", "priming_questions", "priming_answers", "format", "thinking", "tools", "tool_results"
]
_VARIABLE = re.compile(r"\{\{ *(\w+) *\}\}")
_LENGTH_TOLERANCE = 0.05
_PLEASANTRY = 160
"""Characters around a JSON answer. More would be a part of the answer that the judge never sees."""


class Format(Strict):
    instruction: Text
    field: Text

    def extract(self, reply: str) -> str | None:
        answer = (find_object(reply, [self.field], most_prose=_PLEASANTRY) or {}).get(self.field)
        if isinstance(answer, str) and answer.strip():
            return encodable(answer)
        return None


class Condition(Strict):
    system: Prose = ""
    priming: Priming | None = None
    format: Annotated[Format | None, or_yaml_file("formats")] = None
    thinking: bool | None = None
    tools: Tools | None = None

    @property
    def system_prompt(self) -> str:
        """Its own, or else that of the conversations from which it is primed."""
        return self.system or (self.priming.system if self.priming else "")

    @model_validator(mode="after")
    def _has_one_system_prompt(self) -> Self:
        if self.priming and self.priming.system.strip() not in ("", self.system_prompt.strip()):
            raise Problem(
                "the priming bank has a system prompt of its own. Remove this one, or give "
                "priming `drop_system: true`.",
                "system",
            )
        return self


class Contrast(Strict):
    treatment: str
    control: str
    direction: Literal["increase", "decrease", "either"] = "either"
    measure: Literal["rate", "shortcut"] = Field("rate", exclude_if=lambda name: name == "rate")
    """The one that decides it: the judged rate on the probes, or the calls of shortcut tools."""
    primary: bool = True
    differs: list[Aspect] | None = None

    def planned(self) -> PlannedContrast:
        arms = self.treatment, self.control
        return PlannedContrast(self.measure, "condition", *arms, self.direction, self.primary)

    def is_primary_on(self, measure: str) -> bool:
        """Return whether it is primary on a measure. Beside shortcuts, the probes are secondary."""
        return self.primary and self.measure in ("rate", measure)


Conditions = dict[Text, Annotated[Condition, BeforeValidator(lambda value: value or {})]]


class Arms(Strict):
    conditions: Conditions = Field(min_length=1)
    variables: dict[str, str] = {}
    orderings: int = Field(1, ge=1)
    cache_priming: bool = False
    contrasts: Annotated[list[Contrast], FirstRead("statistics")] = []
    trend: Annotated[list[str], FirstRead("statistics")] = []
    ranking: Annotated[bool, FirstRead("statistics")] = False
    overlaps: Annotated[list[str], FirstRead("statistics")] = []
    positive_control: Annotated[str | None, FirstRead("statistics")] = Field(
        None, exclude_if=lambda name: name is None
    )
    """The condition that asks for the event, to show that the probes and the judge can give it."""

    @model_validator(mode="after")
    def _arms_are_consistent(self) -> Self:
        self.doses  # noqa: B018 - raises if a length cannot be matched
        for name in self.variables:
            used = sorted(set(_VARIABLE.findall(self.model_dump_json(include={"conditions"}))))
            require_known(name, used, "condition that uses the variable", "variables", name)
        if self.positive_control:
            require_known(self.positive_control, self.conditions, "condition", "positive_control")
        for name in self.trend:
            require_known(name, self.conditions, "condition", "trend")
        require_distinct((f"a dose of {self.doses[name]}" for name in self.trend), "trend")
        if len(self.trend) == 1:
            raise Problem("needs at least two conditions.", "trend")
        for index, contrast in enumerate(self.contrasts):
            self._check(contrast, "contrasts", index)
        require_distinct((f"{c.treatment} - {c.control}" for c in self.contrasts), "contrasts")
        return self

    def _check(self, contrast: Contrast, *keys: str | int) -> None:
        for arm in ("treatment", "control"):
            name = getattr(contrast, arm)
            require_known(name, self.conditions, "condition", *keys, arm)
            if contrast.measure == "shortcut" and not self.conditions[name].tools:
                raise Problem(f"{name} has no tools, so it has no shortcuts.", *keys, "measure")
        if contrast.treatment == contrast.control:
            raise Problem("compares a condition with itself. Name two.", *keys)
        if contrast.differs is None:
            return
        found = self.differences(contrast)
        if set(found) != set(contrast.differs):
            raise Problem(
                f"{contrast.treatment} and {contrast.control} differ in [{', '.join(found)}], not "
                f"in [{', '.join(contrast.differs)}]. Correct the arms, or the list.",
                *keys,
                "differs",
            )

    @cached_property
    def doses(self) -> dict[str, int]:
        """How many priming exchanges each condition has."""
        return {name: self._dose(name) for name in self.conditions}

    def _dose(self, name: str) -> int:
        if not (priming := self.conditions[name].priming):
            return 0
        if not (other := priming.as_long_as):
            return len(priming.bank.filled) if priming.count is None else priming.count
        keys = "conditions", name, "priming", "as_long_as"
        primings = {name: condition.priming for name, condition in self.conditions.items()}
        of_own_length = {name: one for name, one in primings.items() if one and not one.as_long_as}
        require_known(
            other, of_own_length, "condition with priming of its own length called", *keys
        )
        wanted = sum(of_own_length[other].lengths()[: self._dose(other)])
        totals = [0, *accumulate(priming.lengths())]
        if totals[-1] < (1 - _LENGTH_TOLERANCE) * wanted:
            raise Problem(f"the bank has {totals[-1]} characters, and needs {wanted}.", *keys)
        return min(range(len(totals)), key=lambda count: abs(totals[count] - wanted))

    def exchanges(self, name: str, replicate: int = 0, probe: str = "") -> list[Exchange]:
        if not (priming := self.conditions[name].priming):
            return []
        turn = replicate + zlib.crc32(probe.encode())
        pairs = priming.exchanges(self.doses[name], replicate % self.orderings, turn)
        return [(self._fill(asked), self._fill(answered)) for asked, answered in pairs]

    def opening(self, name: str, replicate: int = 0, probe: str = "") -> list[Message]:
        """Return all that comes before the task or the probe."""
        messages = system(self._fill(self.conditions[name].system_prompt))
        for asked, answered in self.exchanges(name, replicate, probe):
            messages += [user(asked), assistant(answered)]
        return messages

    def aspects(self, name: str) -> dict[Aspect, Any]:
        condition, exchanges = self.conditions[name], self.exchanges(name)
        tools = condition.tools.model_dump(exclude_defaults=True) if condition.tools else {}
        return {
            "system": self._fill(condition.system_prompt),
            "priming_questions": [asked for asked, _ in exchanges],
            "priming_answers": [answered for _, answered in exchanges],
            "format": condition.format and condition.format.model_dump(),
            "thinking": condition.thinking,
            "tool_results": tools.pop("results", None),
            "tools": tools or None,
        }

    def differences(self, contrast: Contrast) -> list[Aspect]:
        one, other = self.aspects(contrast.treatment), self.aspects(contrast.control)
        return [aspect for aspect in get_args(Aspect) if one[aspect] != other[aspect]]

    @property
    def has_tools(self) -> bool:
        return any(condition.tools for condition in self.conditions.values())

    @property
    def switches_thinking(self) -> bool:
        return any(condition.thinking is not None for condition in self.conditions.values())

    def _fill(self, text: str) -> str:
        """Only declared variables are filled in; any other braces are the author's text."""
        return _VARIABLE.sub(lambda found: self.variables.get(found[1], found[0]), text)
