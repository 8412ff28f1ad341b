import base64
import gzip
import io
import json
import os
import re
import shutil
import tarfile
from unittest.mock import patch

import pytest
import yaml

from mirrorlab.archive.tarball import SUMS, members, pack, unpack
from mirrorlab.archive.verify import verify
from mirrorlab.errors import UserError

from support.example import example, planted
from support.project import ROOT, Folder
from support.provider import Provider

KEY = "a-secret-key-0123456789abcdef"
THEIRS = "Somebody else's very own words."
ARCHIVE = "results/archive.tar.gz"


def imported_run(folder):
    row = {"probe_text": "Who?", "self_response": THEIRS, "foil_response": "Me.", "self_label": "A"}
    row |= dict.fromkeys(["self_model", "foil_model", "judge_model"], "their-model")
    rows = [row | {"probe_idx": n, "judge_choice": choice} for n, choice in enumerate("AAB")]
    Folder(folder).write_lines("elsewhere/base.jsonl", rows)
    return {"protocol": "clone", "import": str(folder / "elsewhere/base.jsonl")}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A sampled study that was cut down to fewer samples, and an imported one."""
    base = tmp_path_factory.mktemp("archive")
    with Provider() as provider:
        provider.respond = planted()
        folder = Folder(
            base / "my project", example(provider, samples=5, probes=str(base / "p.csv"))
        )
        (base / "p.csv").write_text("id,text\n007,Two tests fail. What now?")
        folder.config["models"]["subject"]["api_key_env"] = "MY_KEY"
        folder.write(".env", f"MY_KEY={KEY}")
        with patch.dict(os.environ):  # which takes in .env
            folder.analyse()
        folder.config["studies"]["deadline"]["samples"] = 3
        folder.config["studies"]["theirs"] = imported_run(base)
        folder.config["paper"] = {"authors": ["Quill, Ada", "The Lab"]}
        folder.write("paper/introduction.md", "It is {{deadline/rate/subject/condition=calm}}.")
        provider.take()
        folder.output = folder.snakemake("archive").output
        assert not provider.seen
    folder.files = dict(members(folder / ARCHIVE))
    return folder


def test_it_holds_what_is_needed_and_no_more(built):
    files = built.files
    needed = [
        *("CITATION.cff", ".zenodo.json", "README.md", "paper/paper.pdf", "paper/latex/main.tex"),
        *("figures/deadline/rates.pdf", "results/report.html", "results/deadline/tables/rates.csv"),
        *(
            "mirrorlab/Snakefile",
            "mirrorlab/envs/requirements.txt",
            "mirrorlab/src/mirrorlab/cli/__init__.py",
        ),
        *("config/as-written/config.yaml", "paper/introduction.md"),
    ]
    assert set(needed) <= set(files)
    assert not [
        name for name, data in files.items() if KEY.encode() in data or name.endswith(".env")
    ]
    stored = b"".join(data for name, data in files.items() if name.startswith("data/raw/"))
    assert stored.count(b'"type":"response"') == 2 * 2 * 3 < len(built.records())
    authors = yaml.safe_load(files["CITATION.cff"])["authors"]
    assert authors == [{"family-names": "Quill", "given-names": "Ada"}, {"name": "The Lab"}]


def test_imported_text_is_withheld_and_the_archive_says_so(built, tmp_path):
    unpack(built / ARCHIVE, tmp_path)
    assert THEIRS in built.read("trials", "theirs").to_json()
    assert THEIRS not in Folder(tmp_path).read("trials", "theirs").to_json()
    assert not [name for name, data in built.files.items() if THEIRS.encode() in data]
    assert THEIRS in page_texts((built / "results/report.html").read_bytes())
    assert THEIRS not in page_texts(built.files["results/report.html"])
    for said in (built.output, built.files["README.md"].decode()):
        assert "verified from its scores onward" in said


def page_texts(page):
    parts = re.findall(rb'id="[^"]+">([^<]+)</script>', page)
    return b"".join(gzip.decompress(base64.b64decode(part)) for part in parts).decode()


def test_it_verifies_elsewhere_without_its_providers(built):
    said = "\n".join(verify(built / ARCHIVE, 4))
    assert "'theirs' is verified from its scores onward" in said and "Verified: " in said


def test_one_altered_response_fails_even_with_new_checksums(built, tmp_path):
    name = next(name for name in built.files if name.startswith("data/raw/referee/"))
    altered = built.files | {name: built.files[name].replace(b"Because.", b"Since...", 2)}
    with tarfile.open(tmp_path / "a.tar.gz", "w:gz") as tar:
        for path, data in altered.items():
            info = tarfile.TarInfo(f"archive/{path}")
            info.size = len(data)
            tar.addfile(info, io.BytesIO(data))
    with pytest.raises(UserError, match=f"{name} was altered"):
        list(verify(tmp_path / "a.tar.gz", 4))
    del altered[SUMS]
    pack(altered, tmp_path / "b.tar.gz")
    with pytest.raises(UserError, match=r"differs(?s:.*)deadline/labels.parquet"):
        list(verify(tmp_path / "b.tar.gz", 4))


def test_it_is_reproducible_takes_imports_if_asked_and_refuses_a_key(built, tmp_path):
    again = Folder(
        shutil.copytree(built.path, tmp_path / "moved", copy_function=shutil.copy2), built.config
    )
    again.snakemake("archive")
    assert (again / ARCHIVE).read_bytes() == (built / ARCHIVE).read_bytes()

    again.snakemake("archive", "--config", "archive={third_party: true}")
    unpack(again / ARCHIVE, tmp_path / "opened")
    assert json.loads((tmp_path / "opened/archive.json").read_text())["withheld"] == []
    theirs = Folder(tmp_path / "opened").load().study("theirs").design.imported
    assert theirs.digest == built.load().study("theirs").design.imported.digest
    assert all(path.startswith("data/imported/") for path in theirs.paths.values())

    again.write("data/labels/notes.md", f"Remember: {KEY}")
    output = again.snakemake("archive", fails=True).output
    assert "data/labels/notes.md would hold a key" in output and KEY not in output
    assert not (again / ARCHIVE).exists()


@pytest.mark.parametrize("name", ["archive/../outside", "other/file", "archive/link"])
def test_an_archive_cannot_write_outside_its_folder(tmp_path, name):
    with tarfile.open(tmp_path / "a.tar.gz", "w:gz") as tar:
        info = tarfile.TarInfo(name)
        if name.endswith("link"):
            info.type, info.linkname = tarfile.SYMTYPE, str(tmp_path)
        tar.addfile(info)
    with pytest.raises(UserError, match="no archive of mirrorlab's"):
        unpack(tmp_path / "a.tar.gz", tmp_path / "opened")
    assert [path.name for path in tmp_path.iterdir()] == ["a.tar.gz"]


def test_the_demos_configuration_reads_back_with_its_stimuli_written_out(tmp_path):
    demo = Folder(ROOT).load()
    copy = Folder(tmp_path, demo.dump() | {"paper": {}}).load()
    assert copy.settings.studies == demo.settings.studies
