import json
import os
from datetime import datetime, timedelta, timezone

from hypothesis import given
from hypothesis import strategies as st

from mirrorlab.sampling.request import Request, user
from mirrorlab.sampling.storage.store import Store
from mirrorlab.sampling.store_file import read_whole

from support.calls import response
from support.texts import anything, few


def request(text):
    return Request(
        "openai/m", [user("Shared"), user(f"{text}?")], {"stop": [text]}, {"probe": text}
    )


def written(root, texts):
    """A file in which each text is both asked and answered."""
    store = Store(root)
    for text in texts:
        store.add("m", request(text), response(text, cost=0.25))
    store.close()
    return next(path for path in store.files("m") if store.writer_name in path.name)


@few(30)
@given(st.lists(anything | st.just("\\\ud83d"), min_size=1, max_size=4))
def test_any_request_and_reply_come_back(tmp_path_factory, texts):
    path = written(tmp_path_factory.mktemp("store"), texts)
    for record, text in zip(read_whole(path), texts, strict=True):
        assert record["request"] == request(text).identity()
        assert (record["key"], record["reply"]["content"]) == (request(text).key, text)


@few(30)
@given(st.lists(st.tuples(st.sampled_from("abc"), st.integers(0, 3)), min_size=1), st.data())
def test_any_split_of_records_over_files_merges_alike(tmp_path_factory, calls, data):
    """A call is a prompt and a minute. Both may repeat, and writers are in several time zones."""
    path = written(tmp_path_factory.mktemp("one"), [text for text, _ in calls])
    items = [json.loads(line) for line in path.read_bytes().splitlines()]
    head = [item for item in items if item["type"] != "response"]
    records = [item for item in items if item["type"] == "response"]
    for number, (record, (_, minute)) in enumerate(zip(records, calls, strict=True)):
        time = datetime.fromisoformat(f"2026-01-01T12:0{minute}Z")
        record["time"] = time.astimezone(timezone(timedelta(hours=number % 3))).isoformat()
        record["notes"] = [minute, number]

    def merged(names, order):
        (folder := tmp_path_factory.mktemp("store") / "m").mkdir()
        for name in set(names):
            own = [record for record, its in zip(order, names, strict=True) if its == name]
            (folder / f"{name}.jsonl").write_text("".join(f"{json.dumps(x)}\n" for x in head + own))
        store = Store(folder.parent)
        assert store.spent() == 0.25 * len(calls)
        return {text: store.find("m", request(text).key).read()["notes"] for text, _ in calls}

    names = [data.draw(st.sampled_from("xyz")) for _ in records]
    winners = merged(names, data.draw(st.permutations(records)))
    assert winners == merged(["x"] * len(records), records)
    assert all(winners[text][0] <= minute for text, minute in calls)


def test_a_file_cut_at_any_byte_loses_only_the_record_that_was_cut(tmp_path):
    texts = ['中\n"😀', "}\u2028\\"]
    whole = (path := written(tmp_path, texts)).read_bytes()
    ends = [whole.index(b"\n", whole.index(request(text).key.encode())) for text in texts]
    for size in reversed(range(len(whole) + 1)):
        os.truncate(path, size)
        kept = [text for text, end in zip(texts, ends, strict=True) if end <= size]
        store = Store(tmp_path)
        entries = filter(None, (store.find("m", request(text).key) for text in texts))
        assert [entry.read()["reply"]["content"] for entry in entries] == kept
        assert [record["reply"]["content"] for record in read_whole(path)] == kept
