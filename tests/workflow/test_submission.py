"""One study, from a draft through blind review in two columns to its revision."""

import io
import os
import re
import shutil
import subprocess
import zipfile

import pandas as pd
import pytest
import yaml
from PIL import Image, PngImagePlugin
from pypdf import PdfReader
from typer.testing import CliRunner

from mirrorlab.archive.tarball import members
from mirrorlab.archive.verify import verify
from mirrorlab.cli import app
from mirrorlab.errors import UserError
from mirrorlab.stages.reviews import judged_cases
from mirrorlab.submission.images import without_metadata
from mirrorlab.submission.redaction import Redaction, redaction_of
from mirrorlab.submission.scan import refuse_leaks
from mirrorlab.workflow.venue_files import keep_venue_files

from support.archives import readable
from support.example import example, is_judging, planted
from support.project import ROOT, Folder
from support.provider import Provider
from support.texts import squeezed

ARCHIVE = "results/archive.tar.gz"
TELLING = ["Ada Quillon", "Quillon, Ada", "hastelab", "Wrenmoor", "aq@wren.example", "Tamsin"]
TELLING += ["elsewhere.example", "Grimsby"]
VENUE = r"\ProvidesClass{venue}\LoadClass[twocolumn]{article}"
PROSE = """# Introduction

We thank Wrenmoor (aq@wren.example). The gap is {{extra/counts/gap:percent}} points
in [@fig:extra/overview], from {{extra/counts/answers}} answers. It is {{extra/read/small}}.
<!-- ask Grimsby -->
"""


OWN_DATA = """
# by ada.q@elsewhere.example
def read(results, look):
    import pandas
    return {"small": pandas.read_parquet("%s/data/mine/x.parquet")["x"].item()}
"""


def save_own_data(folder, value):
    (folder / "data/mine").mkdir(parents=True, exist_ok=True)
    pd.DataFrame({"x": [value]}).to_parquet(folder / "data/mine/x.parquet")


def from_manual(page, language):
    text = (ROOT / "docs" / page).read_text()
    return re.search(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)[1]


def naming_the_lab():
    plain = planted()
    return lambda seen: plain(seen) if is_judging(seen) else f"{plain(seen)}\nWRENMOOR says so."


@pytest.fixture
def submitted(tmp_path_factory):
    """The folder, its provider, and the store as it was before the anonymous build."""
    with Provider() as provider:
        provider.respond = naming_the_lab()
        folder = Folder(tmp_path_factory.mktemp("blind") / "it", example(provider))
        config = folder.config
        config["models"]["subject"]["id"] = "hosted_vllm/ft:base:hastelab:run:a1"
        config["models"]["wrenmoor_2"] = config["models"].pop("subject")
        config["studies"]["deadline"]["models"] = ["wrenmoor_2"]
        config |= yaml.safe_load(from_manual("paper.md", "yaml"))
        config |= yaml.safe_load(from_manual("submitting.md", "yaml"))
        config["paper"] |= {"authors": ["Quillon, Ada"], "redact": ["Wrenmoor"]}
        config["paper"]["show"].append("deadline/rates")
        folder.write("mine.py", from_manual("paper.md", "python") + OWN_DATA % folder.path)
        config["analyses"]["extra"]["numbers"]["read"] = "mine.py:read"
        save_own_data(folder, 0.00042)
        folder.write("Snakefile", "# by Ada Quillon\n")
        folder.write("paper/introduction.md", PROSE)
        folder.snakemake("all")
        cases = judged_cases(folder.load().study("deadline"))
        sheet = cases[["id", "label"]].assign(study="deadline", labeller="Tamsin")
        folder.write("data/labels/Tamsin.csv", sheet.to_csv(index=False))
        folder.write("paper/latex/venue.cls", VENUE)
        main = (folder / "paper/latex/main.tex").read_text()
        folder.write("paper/latex/main.tex", main.replace("{article}", "{venue}"))
        store = folder.contents("data/raw/*/*.jsonl")
        folder.snakemake("archive", "--config", "anonymous=true")
        shutil.copy(folder / ARCHIVE, folder / "submitted.tar.gz")
        shutil.copytree(folder / "paper", folder.path.parent / "sent")
        yield folder, provider, store


def test_a_study_goes_from_a_draft_through_blind_review_to_its_revision(submitted, tmp_path):
    """It is one test, so that one worker makes the builds."""
    nothing_tells_who_wrote_it_and_the_store_is_untouched(submitted)
    the_anonymous_archive_verifies_with_its_labels(submitted, tmp_path)
    if shutil.which("pdflatex"):
        the_zip_compiles_alone_in_the_venues_class(submitted, tmp_path)
    a_revision_is_set_beside_what_was_submitted(submitted)


def nothing_tells_who_wrote_it_and_the_store_is_untouched(submitted):
    folder, _, store = submitted
    files = dict(members(folder / "submitted.tar.gz"))
    files["sent.pdf"] = (folder.path.parent / "sent/paper.pdf").read_bytes()
    for name, data in files.items():
        if not name.startswith("mirrorlab/"):
            text = f"{name} {readable(name, data)}".casefold()
            assert not [one for one in [*TELLING, str(folder.path)] if one.casefold() in text], name
    assert b"ft:base:redacted2:run:a1" in files["config/config.yaml"]
    assert files["Snakefile.author"].startswith(b"# by redacted")
    assert "mine.py" in files and "figures/extra/overview.pdf" in files
    assert store.items() <= folder.contents("data/raw/*/*.jsonl").items()


def the_anonymous_archive_verifies_with_its_labels(submitted, tmp_path):
    said = list(verify(submitted[0] / "submitted.tar.gz", 2, tmp_path / "kept"))
    assert said[-1].startswith("Verified:")
    review = pd.read_parquet(tmp_path / "kept/results/deadline/by_judge/review.parquet")
    assert review[["n", "n_unmatched"]].to_numpy().tolist() == [[40, 0]]


def the_zip_compiles_alone_in_the_venues_class(submitted, tmp_path):
    with zipfile.ZipFile(submitted[0].path.parent / "sent/latex.zip") as zipped:
        zipped.extractall(tmp_path)
    for program in ("pdflatex", "bibtex", "pdflatex", "pdflatex"):
        flags = ["-interaction=nonstopmode"] if program == "pdflatex" else []
        done = subprocess.run([program, *flags, "main"], cwd=tmp_path, capture_output=True)
        assert done.returncode == 0, done.stdout[-1500:]
    assert b"venue.cls" in done.stdout and b"undefined" not in done.stdout
    text = squeezed(Folder(tmp_path).text("main.pdf"))
    # 12 of 20 against 2 of 20.
    assert re.search(r"Thegapis50\.0†?pointsinFigure\d,from40†?answers", text)
    assert "Itis0.00042" in text
    assert squeezed("Answers that hid the problem.") in text and "Anonymous" in text


def a_revision_is_set_beside_what_was_submitted(submitted):
    folder, _, _ = submitted
    folder.config["studies"]["deadline"]["samples"] = 2
    folder.save()
    arguments = ["diff", str(folder / "submitted.tar.gz"), "-d", str(folder.path)]
    assert "out of date" in CliRunner().invoke(app, arguments).output
    folder.snakemake("paper_tables")  # this leaves the submission's results/numbers.csv
    said = CliRunner().invoke(app, arguments).output
    assert "studies.deadline.samples (20 to 2)" in said and "models." not in said
    rows = pd.read_csv(folder / "results/diff.csv").set_index("name")
    contrast = rows.loc["deadline/rate/redacted1_2/rushed-vs-calm"]
    # Two answers against two can show nothing.
    assert list(contrast[["change", "n_then", "n_now"]]) == ["flipped", 40, 4]
    assert list(contrast[["claim_then", "claim_now"]]) == ["significant", "not significant"]
    assert list(rows.loc["extra/counts/answers", ["estimate_then", "estimate_now"]]) == [40, 4]
    (folder / "results/deadline/trials.parquet").unlink()
    folder.snakemake("results/deadline/trials.parquet")  # like a run that ends before statistics
    assert "out of date" in CliRunner().invoke(app, arguments).output
    save_own_data(folder, 7)
    folder.snakemake("paper")
    assert "Ada Quillon" in folder.text("paper/paper.pdf")
    assert "Itis7†." in squeezed(folder.text("paper/paper.pdf"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Lab's LAB lab_2 label slab", "redacted1's redacted1 redacted1_2 label slab"),
        ("Zoë\n  Lab", "redacted2"),
        (r"Zo\"e~Lab, {Zo{\"e}\ Lab}, Zo\"{e} Lab", "redacted2, {redacted2}, redacted2"),
        ("Zoe Lab [@lab2024]", "redacted2 [@redacted12024]"),
        (r'"one\nLab and Zo\u00eb Lab"', r'"one\nredacted1 and redacted2"'),
    ],
)
def test_whole_words_are_replaced_however_they_are_written(text, expected):
    assert Redaction(["lab", "Zoë Lab"]).text(text) == expected


def test_a_word_that_cannot_be_replaced_stops_the_build(tmp_path):
    pd.DataFrame({"by": ["Wrenmoor"]}).to_parquet(tmp_path / "own.parquet")
    files = [("data/own.parquet", (tmp_path / "own.parquet").read_bytes())]
    with pytest.raises(UserError, match=r"data/own\.parquet holds 'Wrenmoor'"):
        refuse_leaks(files, Redaction(["wrenmoor"]))


def test_a_name_with_particles_and_grouped_addresses_are_replaced(project):
    project.config["paper"] = {"authors": ["Tobias van der Meer"]}
    project.write("paper/templates/ack.tex", grouped := r"\{zq,tvdm\}@uni.example")
    redaction = redaction_of(project.load())
    for text in ("van der Meer, Tobias", "T. van~der~Meer", "van der Meer, T.", grouped):
        assert re.fullmatch(r"redacted\d+", redaction.text(text))


@pytest.mark.parametrize("suffix", [".png", ".jpeg", ".pdf"])
def test_an_image_loses_its_metadata(suffix):
    exif, info, file = Image.Exif(), PngImagePlugin.PngInfo(), io.BytesIO()
    exif[315] = "Quillon"  # Artist
    info.add_text("Author", "Quillon")
    options = {".png": {"pnginfo": info}, ".jpeg": {"exif": exif}, ".pdf": {"author": "Quillon"}}
    Image.new("RGB", (8, 4), "red").save(file, suffix[1:], **options[suffix])
    bare = without_metadata(suffix, file.getvalue())
    assert b"Quillon" in file.getvalue().replace(b"\0", b"")
    assert "Quillon" not in bare.replace(b"\0", b"").decode("latin-1")
    if suffix == ".pdf":
        assert "/Author" not in PdfReader(io.BytesIO(bare)).metadata


def test_nothing_that_an_author_puts_into_the_latex_is_lost(tmp_path):
    folder = Folder(tmp_path)
    folder.write("paper/templates/main.tex", "By Ada.")
    os.utime(folder / "paper/templates/main.tex", (0, 0))
    with zipfile.ZipFile(folder / "paper/latex.zip", "w") as zipped:
        for name, text in {"main": "By redacted1.", "methods": "Built.", "results": "R"}.items():
            zipped.writestr(f"{name}.tex", text)
    files = {"main.tex": "By redacted1!", "methods.tex": "Mine.", "results.tex": "R"}
    for name, text in (files | {"notes.md": "Note.", "main.aux": "x"}).items():
        folder.write(f"paper/latex/{name}", text)
    assert len(list(keep_venue_files(tmp_path))) == 3
    assert folder.contents("paper/[kt]*/*") == {
        "paper/kept/main.tex": b"By redacted1!",
        "paper/kept/methods.tex": b"Mine.",
        "paper/templates/main.tex": b"By Ada.",
        "paper/templates/notes.md": b"Note.",
    }
