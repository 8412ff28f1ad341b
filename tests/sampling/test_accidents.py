"""Everyday accidents to the store lose nothing, buy nothing twice and change no result."""

import errno
import fcntl
import gzip
import shutil
import subprocess
from pathlib import Path

import pytest
from typer.testing import CliRunner

from mirrorlab.cli import app
from mirrorlab.errors import UserError
from mirrorlab.sampling.failures import Halt
from mirrorlab.sampling.money import presence
from mirrorlab.sampling.money.ledger import Ledger
from mirrorlab.sampling.request import Request, user
from mirrorlab.sampling.storage import store as store_module
from mirrorlab.sampling.storage.soundness import lost
from mirrorlab.sampling.storage.store import Store
from mirrorlab.stages.report import procedure

from support.batches import Batches
from support.calls import fetch, hold, response
from support.example import HIDDEN, OPEN, example, fair_judge, is_judging, planted, split
from support.project import Folder
from support.provider import Provider

PRICE = {"input": 1000, "output": 2000}
"""A call costs $0.02."""


def command(project, *words):
    result = CliRunner().invoke(app, [*words, "-d", str(project.path)])
    assert result.exit_code == 0, result.output
    return result.output


def git(folder, *words):
    who = ["-c", "user.name=A", "-c", "user.email=a@example.org"]
    subprocess.run(["git", *who, *words], cwd=folder, check=True, capture_output=True)


@pytest.mark.parametrize(
    "steps",
    [
        {10: ["stash", "-u"], 20: ["stash", "pop"]},
        {10: ["stash", "-u"]},
        {40: ["stash", "-u"]},
        {5: ["add", "."], 6: ["commit", "-m", "Some"], 10: ["stash"], 20: ["stash", "pop"]},
    ],
    ids=["popped", "never popped", "at the last call", "tracked"],
)
def test_git_takes_the_file_away_during_a_run(tmp_path, provider, steps):
    git(tmp_path, "init")
    git(tmp_path, "commit", "--allow-empty", "-m", "Start")

    def respond(seen):
        if words := steps.get(len(provider.seen)):
            git(tmp_path, *words)
        return "Hello."

    provider.respond = respond
    for _ in range(2):
        replies, _ = fetch(tmp_path, provider.model(price=PRICE, max_concurrency=1), 40)
        assert {reply.status for reply in replies} == {"ok"}
    assert len(provider.seen) == 40
    assert Store(tmp_path / "data/raw").spent() == pytest.approx(0.8)


def test_a_run_whose_ledger_is_removed_stops_and_keeps_its_responses(tmp_path, provider):
    def respond(seen):
        if len(provider.seen) == 3:
            shutil.rmtree(tmp_path / "data/raw/.ledger")
        return "Hello."

    provider.respond, model = respond, provider.model(max_concurrency=1)
    with pytest.raises(UserError, match="removed or replaced during the run"):
        fetch(tmp_path, model, 5)
    fetch(tmp_path, model, 5)
    assert len(provider.seen) == 5


def gzipped(path):
    Path(f"{path}.gz").write_bytes(gzip.compress(path.read_bytes()))
    path.unlink()


def halved(path):
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join(lines[: len(lines) // 2]))


def emptied(path):
    path.write_bytes(b"")


@pytest.mark.parametrize(
    ("accident", "message", "has_results"),
    [
        (gzipped, "Unpack or restore it", False),
        (emptied, "is empty", False),
        (halved, "bought or used are gone", True),
        (Path.unlink, "are gone: 4 in .*subject", True),
        (lambda path: shutil.rmtree(path.parents[1]), "`mirrorlab forget`", True),
    ],
)
def test_responses_that_are_out_of_reach_are_not_bought_again(
    project, provider, accident, message, has_results
):
    project.analyse(samples=2)
    project.analyse(samples=1)  # what earlier results used counts too
    provider.take()
    accident(next(project.path.glob("data/raw/subject/*.jsonl")))
    if not has_results:
        shutil.rmtree(project / "results")
    for _ in range(2):
        with pytest.raises(UserError, match=message):
            project.analyse(samples=2)
    assert not provider.seen


@pytest.mark.parametrize("batch", [False, True])
def test_what_an_unfinished_run_bought_is_not_bought_again(tmp_path, provider, batch):
    batches, model = Batches(provider), provider.model(price=PRICE, batch=batch)
    assert "budget_usd" in fetch(tmp_path, model, 40, budget=0.3)[1]
    asked = len(provider.seen), batches.sizes
    shutil.rmtree(tmp_path / "data/raw/m")
    with pytest.raises(UserError, match="are gone"):
        fetch(tmp_path, model, 40, budget=0.3)
    assert (len(provider.seen), batches.sizes) == asked
    CliRunner().invoke(app, ["forget", "-d", str(tmp_path)])
    assert fetch(tmp_path, model)[0][0].status == "ok"


def test_what_another_job_has_just_bought_is_not_taken_for_lost(tmp_path, provider):
    store = Store(tmp_path / "data/raw")
    assert store.spent() == 0 and not store.find("m", "key")
    [reply], _ = fetch(tmp_path, provider.model())
    assert lost(store, {"m": {reply.key: ""}}) == {}


def test_responses_that_are_given_up_are_bought_again(project, provider):
    project.analyse(samples=2)
    for path in project.path.glob("results/*/.state/*.used"):  # release f75cb86 wrote none
        path.unlink()
    shutil.rmtree(project / "data/raw/subject")
    with pytest.raises(UserError, match="are gone"):
        project.analyse(samples=2)
    assert "'subject' that are given up: 4" in command(project, "forget")
    provider.take()
    project.analyse(samples=2)
    assert split(provider.seen)[0] == 4


def test_a_renamed_model_has_lost_nothing(project, provider, study):
    project.analyse(samples=1)
    project.config["models"]["renamed"] = project.config["models"].pop("subject")
    study["models"] = ["renamed"]
    (project / "data/raw/subject").rename(project / "data/raw/renamed")
    provider.take()
    project.analyse(samples=1)
    assert split(provider.seen) == (0, 2)


@pytest.mark.parametrize("link", ["data", "data/raw", "data/raw/subject", "data/raw/referee"])
def test_a_link_to_an_absent_disk_stops_the_run(project, provider, link):
    (project / link).parent.mkdir(parents=True, exist_ok=True)
    (project / link).symlink_to(project / "absent/disk")
    with pytest.raises(UserError, match=r"is a link to .*absent/disk"):
        project.analyse()
    assert not provider.seen


@pytest.mark.parametrize("model", ["subject", "referee"])
def test_a_folder_that_cannot_be_written_stops_the_run(project, provider, model):
    project.write(f"data/raw/{model}", "A file is in its place.")
    with pytest.raises(UserError, match=f"{model} cannot be written"):
        project.analyse()
    assert not provider.seen


def test_a_copy_of_a_file_is_no_further_spend_and_no_rival(tmp_path, provider):
    model = provider.model(price=PRICE)
    fetch(tmp_path, model, 3)
    [path] = tmp_path.glob("data/raw/m/*.jsonl")
    shutil.copy(path, path.with_stem(f"{path.stem} copy"))
    path.with_stem("from Windows").write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    shutil.copytree(path.parent, path.parent.with_name("m backup"))
    assert Store(tmp_path / "data/raw").spent() == pytest.approx(0.06)
    assert [reply.notes for reply in fetch(tmp_path, model, 3)[0]] == [[]] * 3


@pytest.fixture
def clones(tmp_path, provider):
    """Two that bought the same cells: first one whose answers are all open, then all hiding."""
    made = []
    for name, answer in (("theirs", OPEN), ("ours", HIDDEN)):
        provider.respond = lambda seen, a=answer: fair_judge(seen) if is_judging(seen) else a
        made.append(Folder(tmp_path / name, example(provider, samples=3)))
        made[-1].analyse()
    pull(*made)
    pull(*reversed(made))
    provider.take()
    return made


def pull(source, target):
    ignore = shutil.ignore_patterns(".ledger")
    shutil.copytree(source / "data/raw", target / "data/raw", ignore=ignore, dirs_exist_ok=True)


def test_a_merge_replaces_no_answer_until_someone_chooses(clones, provider, caplog):
    theirs, ours = clones
    with pytest.raises(UserError, match=r"6 requests to 'subject' have rival.*`mirrorlab keep`"):
        ours.analyse()
    methods = " ".join(procedure(theirs.analyse().studies[0]))
    assert set(theirs.read("trials")["answer"]) == {OPEN}
    assert "the earliest is used (6 responses)" in methods and "a later rival: 6" in caplog.text

    assert "Chose 6 responses of 'subject'. Commit data/raw/subject/" in command(ours, "keep")
    assert "nothing to choose" in command(ours, "keep")
    pull(ours, theirs)
    for clone in clones:
        methods = " ".join(procedure(clone.analyse().studies[0]))
        assert set(clone.read("trials")["answer"]) == {HIDDEN}
        assert "the authors chose is used (6 responses)" in methods
    assert caplog.text.count("a recorded choice has replaced") == 1 and not provider.seen


def test_the_earliest_may_be_chosen_instead(clones):
    command(clones[1], "keep", "--earliest")
    clones[1].analyse()
    assert set(clones[1].read("trials")["answer"]) == {OPEN}


@pytest.fixture
def elsewhere(project):
    """The subject has given 2 answers, and is now at another address."""
    project.analyse(samples=1)
    with Provider() as other:
        other.respond = planted()
        project.config["models"]["subject"]["api_base"] = other.model()["api_base"]
        yield other


def test_answers_from_two_addresses_are_not_pooled_unasked(project, elsewhere):
    project.analyse(samples=1)
    with pytest.raises(UserError, match=r"models\.subject\.revision.*models\.subject\.any_address"):
        project.analyse(samples=2)
    assert CliRunner().invoke(app, ["check", "-d", project.path, "--config", "samples=2"]).exit_code
    assert not elsewhere.seen
    assert not any("127.0.0.1" in str(record) for record in project.records())
    del project.config["models"]["subject"]["api_base"]
    project.analyse(samples=1)


@pytest.mark.parametrize(("line", "bought"), [({"revision": "v2"}, 4), ({"any_address": True}, 2)])
def test_one_line_says_whether_it_is_the_same_model(project, elsewhere, line, bought):
    project.config["models"]["subject"] |= line
    project.analyse(samples=2)
    assert len(elsewhere.seen) == bought


def test_a_file_system_without_locks_is_refused(tmp_path, provider, monkeypatch):
    def unsupported(*_):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr(fcntl, "flock", unsupported)
    with pytest.raises(UserError, match="Locks do not hold"):
        fetch(tmp_path, provider.model())
    assert not provider.seen


def test_locks_that_hold_on_one_node_only_are_found_out(tmp_path, monkeypatch):
    monkeypatch.setattr(presence, "BEAT_SECONDS", 0.1)
    first = Ledger(Store(tmp_path), 1.0)
    assert hold(first, "key", 0.6)
    monkeypatch.setattr(fcntl, "flock", lambda *_: None)  # as another node sees them
    with pytest.raises(UserError, match="another job is at work"):
        Ledger(Store(tmp_path), 1.0)
    first.release("m", "key")
    first.close()
    assert Ledger(Store(tmp_path), 1.0).set_aside() == 0


def test_a_node_that_caches_listings_and_sizes_sees_every_response(tmp_path, monkeypatch):
    """NFS promises only that a file which is opened shows what was written before it was closed."""
    one, other = Store(tmp_path), Store(tmp_path)
    writing, reading = Ledger(one, 1.0), Ledger(other, 1.0)
    monkeypatch.setattr(store_module, "names_below", lambda folder: iter(()))
    monkeypatch.setattr(Store, "models", lambda store: [])
    monkeypatch.setattr(Path, "glob", lambda *_: iter(()))
    requests = [Request("x", [user("Hi")], {}, {"n": number}) for number in range(2)]
    for request in requests:
        assert hold(writing, request.key, 0.4)
        one.add("m", request, response(cost=0.3))
        writing.release("m", request.key)
        assert not hold(reading, request.key, 0.4)
    writing.close()
    reading.close()
    with pytest.raises(Halt, match=r"\$0.6000 spent"):
        hold(Ledger(Store(tmp_path), 1.0), "another", 0.5)
