import hashlib
import json
import shutil
import time
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mirrorlab.errors import UserError
from mirrorlab.protocol import Trial
from mirrorlab.sampling import store_file
from mirrorlab.sampling.reading.record import reply_from
from mirrorlab.sampling.request import Request, assistant, user
from mirrorlab.sampling.storage import writer
from mirrorlab.sampling.storage.store import Store
from mirrorlab.staleness.receipt import current_receipts, write_receipt

from support.calls import response
from support.project import FIXTURES

DRAW = {"seed": "0", "step": "answer", "factors": {"condition": "calm"}, "replicate": 0}
REQUEST = Request("openai/my-model", [user("Café?")], {"temperature": 1.0, "max_tokens": 9}, DRAW)
# From `printf %s "$CANONICAL" | sha256sum`.
CANONICAL = (
    '{"draw":{"factors":{"condition":"calm"},"replicate":0,"seed":"0","step":"answer"},'
    '"messages":[{"content":"Caf\\u00e9?","role":"user"}],"model":"openai/my-model",'
    '"settings":{"max_tokens":9,"temperature":1},"tools":[]}'
)
KEY = "9740b6acea77477c8f53fa3ae6caf1f4eccfd62762ac472e2f102024a741446b"


def numbered(number):
    return replace(REQUEST, draw={"n": number})


def text_of(store, request):
    return reply_from(store.find("m", request.key).read(), []).text


def fill(root, *texts):
    store = Store(root)
    for number, text in enumerate(texts):
        store.add("m", numbered(number), response(text, cost=0.25))
    store.close()
    return next(path for path in store.files("m") if store.writer_name in path.name)


def test_the_key_is_pinned():
    """Changing it would make every user buy their responses again."""
    assert REQUEST.key == KEY == hashlib.sha256(CANONICAL.encode()).hexdigest()


def test_the_trial_id_is_pinned():
    expected = hashlib.sha256(b'["subject",{"condition":"calm","probe":"tests"},3]').hexdigest()
    assert Trial("subject", {"probe": "tests", "condition": "calm"}, 3).id == expected[:16]


def test_the_draws_of_answers_and_verdicts_are_pinned(project):
    project.analyse(samples=1, seed="pilot")
    answers = [record["request"]["draw"] for record in project.records("subject")]
    factors = {"condition": "calm", "probe": "tests"}
    assert {"seed": "pilot", "step": "answer", "factors": factors, "replicate": 0} in answers
    verdicts = [record["request"]["draw"] for record in project.records("referee")]
    trial_id = Trial("subject", factors, 0).id
    assert {"seed": "pilot", "trial_id": trial_id, "item": "answer", "attempt": 0} in verdicts


@pytest.mark.parametrize(
    "change",
    [
        {"model_id": "openai/other"},
        {"messages": [user("Cafe?")]},
        {"settings": {"temperature": 0.5, "max_tokens": 9}},
        {"draw": DRAW | {"replicate": 1}},
        {"tools": [{"type": "function"}]},
    ],
)
def test_what_changes_the_key(change):
    assert replace(REQUEST, **change).key != KEY


def test_what_does_not_change_the_key():
    assert replace(REQUEST, settings={"max_tokens": 9, "temperature": 1}, cache_after=1).key == KEY


def test_a_file_of_format_1_opens():
    entry = Store(FIXTURES / "store-1").find("m", KEY)
    reply = reply_from(entry.read(), REQUEST.messages)
    assert (reply.text, reply.status, reply.cost_usd) == ("Oui.", "ok", 0.000014)


def test_a_newer_format_is_refused(tmp_path):
    path = fill(tmp_path, "a")
    path.write_text(path.read_text().replace('"version":1', '"version":2'))
    with pytest.raises(UserError, match=r"format 2.*Upgrade"):
        Store(tmp_path).find("m", KEY)


def test_a_record_can_be_read_before_its_writer_closes(tmp_path):
    Store(tmp_path).add("m", REQUEST, response("now"))
    assert text_of(Store(tmp_path), REQUEST) == "now"


def test_stores_merge_by_putting_files_together_and_the_earliest_wins(tmp_path):
    first, second = fill(tmp_path / "a", "early"), fill(tmp_path / "b", "late", "only")
    shutil.copy(first, second.with_name("zzz.jsonl"))
    merged = Store(tmp_path / "b")
    assert [text_of(merged, numbered(n)) for n in (0, 1)] == ["early", "only"]
    assert merged.spent() == 0.75


def test_a_torn_last_record_is_skipped_with_a_warning(tmp_path, caplog):
    path = fill(tmp_path, "whole", "torn")
    path.write_bytes(path.read_bytes()[:-30])
    store = Store(tmp_path)
    assert text_of(store, numbered(0)) == "whole"
    assert store.find("m", numbered(1).key) is None
    assert f"{path.name} ends in a torn record" in caplog.text
    store.add("m", numbered(1), response("again"))
    assert text_of(Store(tmp_path), numbered(1)) == "again"


def test_damage_elsewhere_names_the_line(tmp_path):
    path = fill(tmp_path, "a", "b")
    path.write_text(path.read_text().replace('"content":"a"', '"content":"a'))
    with pytest.raises(UserError, match=f"{path.name}, line 3 is damaged"):
        Store(tmp_path).find("m", KEY)


def test_a_repeated_message_is_held_once_and_files_roll_over(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "ROLL_OVER_BYTES", 8000)
    messages = [user("long " * 1000), assistant("yes"), user("and?")]
    store = Store(tmp_path)
    for number in range(20):
        store.add("m", replace(numbered(number), messages=messages), response())
    files = store.files("m")
    assert 1 < len(files) < 10
    assert all(file.stat().st_size <= 8000 for file in files)
    assert all(file.read_text().count("long " * 1000) == 1 for file in files)
    requests = [record["request"] for file in files for record in store_file.read_whole(file)]
    assert [request["messages"] for request in requests] == [messages] * 20


@given(st.text(st.characters(codec="utf-8")))
def test_any_text_survives(tmp_path_factory, text):
    root = tmp_path_factory.mktemp("store")
    fill(root, text, "next")
    assert [text_of(Store(root), numbered(n)) for n in (0, 1)] == [text, "next"]


def test_half_a_surrogate_pair_is_kept_in_the_store_and_replaced_in_results(tmp_path):
    path = fill(tmp_path, "a\ud83d")
    assert json.loads(path.read_text().splitlines()[-1])["reply"]["content"] == "a\ud83d"
    assert text_of(Store(tmp_path), numbered(0)) == "a?"


def is_current(path, allow_incomplete=False):
    time.sleep(0.06)  # so that the answer is remembered
    return path in current_receipts(path.parent, [path], allow_incomplete)


def test_a_receipt_is_stale_only_when_its_own_answers_change(tmp_path):
    root, path = tmp_path / "data/raw", tmp_path / "receipt"
    file = fill(root, "aaa")
    used = {"m": {numbered(0).key: Store(root).find("m", numbered(0).key).digest}}
    assert not is_current(path)
    write_receipt(path, used, list(used["m"].values()).count(None))
    assert is_current(path)
    Store(root).add("m", numbered(1), response("another key"))
    assert is_current(path)
    rival = fill(root, "a rival, of which the results must speak")
    assert not is_current(path)
    rival.unlink()
    assert is_current(path)

    file.unlink()
    assert not is_current(path)


def test_a_receipt_with_a_gap_is_current_only_if_gaps_are_allowed_and_it_remains(tmp_path):
    root, path = tmp_path / "data/raw", tmp_path / "receipt"
    used = {"m": {numbered(0).key: None}}
    write_receipt(path, used, list(used["m"].values()).count(None))
    assert is_current(path, allow_incomplete=True)
    assert not is_current(path, allow_incomplete=False)
    fill(root, "arrived")
    assert not is_current(path, allow_incomplete=True)
