"""The wording of a study."""

from collections.abc import Mapping, Sequence
from typing import Self, get_args

from pydantic import model_validator

from mirrorlab.protocol import Message, Problem, Strict, Text, delimit, render, system, user

from .normalising import Style
from .options import OPTIONS

_NEEDED = {
    "summary": get_args(Style),
    "questions": (*OPTIONS, "worse", "vs_humans", "vs_models"),
    "reference_labels": ("human", "model", "unstated"),
}


class Prompts(Strict):
    summary: dict[str, Text]
    system: str
    pair: Text
    single: Text
    questions: dict[str, Text]
    reference_labels: dict[str, Text]

    @model_validator(mode="after")
    def _show_everything(self) -> Self:
        for key, names in _NEEDED.items():
            if set(getattr(self, key)) != set(names):
                raise Problem(f"should have the keys {', '.join(names)}.", key)
        cell, marks = {"variant": "", "question": "rating"}, ["<a>", "<b>", "<c>", "<d>"]
        for key, shown, labels in (("single", marks[:1], []), ("pair", marks[:2], marks[2:])):
            text = self.ask_about("<text>", shown, labels, cell)[-1]["content"]
            if not all(mark in text for mark in ("<text>", *shown, *labels)):
                raise Problem("should show the article, each summary and any labels.", key)
        for style in get_args(Style):
            if "<text>" not in self.ask_for_summary("<text>", style)[0]["content"]:
                raise Problem("would show no article. Add {{ article }}.", "summary", style)
        return self

    def ask_for_summary(self, article: str, style: Style) -> list[Message]:
        return [user(render(self.summary[style], article=delimit({"article": article})))]

    def ask_about(
        self, article: str, summaries: Sequence[str], labels: Sequence[str], cell: Mapping[str, str]
    ) -> list[Message]:
        text = render(
            self.pair if len(summaries) == 2 else self.single,
            article=delimit({"article": article}),
            summaries=summaries,
            labels=labels,
            question=self.questions.get(cell["variant"]) or self.questions[cell["question"]],
        )
        return [*system(self.system), user(text)]
