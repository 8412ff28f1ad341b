"""The small parts from which protocols build their requests and scores."""

import pytest

from mirrorlab.config.base import Problem, blaming
from mirrorlab.config.files import write_atomically
from mirrorlab.errors import UserError
from mirrorlab.judging.verdict import Verdict
from mirrorlab.sampling.providers.capabilities import with_thinking
from mirrorlab.stimuli.templates import indented, paragraphs


def test_an_empty_part_leaves_no_gap():
    assert paragraphs("", "One.", "", "Two.") == "One.\n\nTwo."
    assert indented("One.\nTwo.") == ["    One.", "    Two."]


def test_both_thinking_arms_have_the_same_room_for_an_answer():
    assert with_thinking(True, 2048, 300) == {"thinking_budget": 2048, "max_tokens": 2348}
    assert with_thinking(False, 2048, 300) == {"thinking_budget": 0, "max_tokens": 300}
    assert with_thinking(None, 2048, 300) == {}


def test_a_failed_verdict_is_neither_zero_nor_one():
    verdicts = [Verdict("ok", "bad"), Verdict("ok", "good"), Verdict("invalid")]
    assert [verdict.indicator("bad") for verdict in verdicts] == [1, 0, None]


def test_an_error_within_a_validator_is_blamed_on_a_key():
    with pytest.raises(Problem, match="No such file") as raised, blaming("prompt", "case"):
        raise UserError("No such file.")
    assert raised.value.keys == ("prompt", "case")


def test_a_failed_write_leaves_the_old_text(tmp_path):
    def broken():
        yield "New."
        raise OSError

    write_atomically(tmp_path / "kept/a.txt", ["Old."])
    with pytest.raises(OSError):
        write_atomically(tmp_path / "kept/a.txt", broken())
    assert (tmp_path / "kept/a.txt").read_text() == "Old."
