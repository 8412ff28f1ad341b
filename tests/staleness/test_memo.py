import time

import pytest

from mirrorlab.staleness.memo import look_below, looked_for, remembered


@pytest.fixture
def ask(tmp_path):
    """Returns how many times the answer has been worked out."""
    (tmp_path / "read.txt").write_text("one")
    (tmp_path / "listed").mkdir()
    times = []

    def inner():
        (tmp_path / "read.txt").read_text()

    def answer():
        remembered(tmp_path, "inner", inner)
        looked_for(tmp_path / "absent.txt")
        look_below([tmp_path / "listed"])
        times.append(1)
        return len(times)

    def ask(given=None):
        time.sleep(0.06)  # an answer from files that have only just changed is not kept
        return remembered(tmp_path, "outer", answer, given)

    return ask


@pytest.mark.parametrize("file", ["read.txt", "absent.txt", "listed/new.txt"])
def test_an_answer_lasts_until_a_file_that_it_consulted_changes(tmp_path, ask, file):
    assert (ask(), ask("other"), ask("other")) == (1, 2, 2)
    (tmp_path / "unrelated.txt").write_text("two")
    assert ask("other") == 2
    (tmp_path / file).write_text("two")
    assert ask("other") == 3


def test_an_edit_while_the_answer_is_worked_out_is_not_missed(tmp_path):
    (file := tmp_path / "title").write_text("old")
    time.sleep(0.06)

    def read_then_edit():
        text = file.read_text()
        file.write_text("new")
        return text

    assert remembered(tmp_path, "title", read_then_edit) == "old"
    assert remembered(tmp_path, "title", file.read_text) == "new"
