"""An anonymous paper or archive, which is built in a redacted copy of the project."""

import logging
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow.parquet as pq

from mirrorlab.archive import build
from mirrorlab.archive.tarball import Content, members, opened
from mirrorlab.archive.third_party import ThirdParty
from mirrorlab.archive.verify import rebuild
from mirrorlab.config.files import STIMULI, files_below
from mirrorlab.config.reviews import LABELS
from mirrorlab.digest import digest
from mirrorlab.errors import UserError
from mirrorlab.project.frozen import FROZEN, read_freezes, write_freezes
from mirrorlab.project.loading import load_project
from mirrorlab.project.project import Project
from mirrorlab.publishing.escaping import write_csv
from mirrorlab.publishing.prose import without_comments
from mirrorlab.results.files import (
    ARCHIVE,
    CALLS,
    LATEX_ZIP,
    NUMBERS,
    PAPER,
    SCORES,
    stamp_path,
    state_folder,
    with_folder,
)
from mirrorlab.results.parquet import read_rows, write_rows
from mirrorlab.stages.design_record import code_digests
from mirrorlab.stages.label_ids import label_id, matched, reworded
from mirrorlab.stages.reviews import judged_cases
from mirrorlab.submission.images import IMAGES, without_metadata
from mirrorlab.submission.redaction import ANONYMOUS, Redaction, redaction_of
from mirrorlab.submission.responses import copy_responses
from mirrorlab.submission.scan import UNTOUCHED, refuse_leaks

_LEFT_BEHIND = (
    "config/as-written/",
    "paper/kept/",
    "mirrorlab/paper/kept/",
    f"{LABELS}/",
    f"{FROZEN}/",
    f"{STIMULI}/",
)
"""The configuration holds the stimuli too, and labels and frozen designs are written anew."""
_TEXT = ".md .txt .tex .typ .bib .sty .cls .bst .py .smk .yaml .yml .json .jsonl .csv .tsv .svg"
_EARLIER = "results/archive.earlier.tar.gz"
_COMPARED = ["estimate", "n"]

log = logging.getLogger(__name__)


def write_paper(project: Project) -> None:
    if (project.root / ARCHIVE).exists():  # it may name the authors, and must not pass for this one
        (project.root / ARCHIVE).replace(project.root / _EARLIER)
    redaction = redaction_of(project)
    with _built(project, redaction, "paper") as copy:
        made = [PAPER, *(path.relative_to(copy) for path in files_below(copy / "paper/latex"))]
        refuse_leaks(((path.as_posix(), (copy / path).read_bytes()) for path in made), redaction)
        for path in (*made, Path(LATEX_ZIP)):
            shutil.copyfile(copy / path, with_folder(project.root / path))


def write_archive(project: Project) -> None:
    redaction = redaction_of(project)
    with _built(project, redaction, "archive") as copy:
        refuse_leaks(members(copy / ARCHIVE), redaction)
        shutil.move(copy / ARCHIVE, project.root / ARCHIVE)


@contextmanager
def _built(project: Project, redaction: Redaction, target: str) -> Iterator[Path]:
    """Give the folder of a redacted copy, in which the target has been built offline."""
    with tempfile.TemporaryDirectory(dir=state_folder(project.root)) as scratch:
        copy = Path(scratch, "copy")
        _copy_project(project, redaction, copy, Path(scratch))
        try:
            _copy_labels(project, redaction, copy)
            rebuild(copy, [target], cores=2)
        except UserError as error:
            raise UserError(
                "A redacted copy of the project does not build. A setting may need a word in "
                f"paper.redact, or your code a file from outside the project.\n{error}"
            ) from None
        _require_same_numbers(project.root, copy)
        yield copy


def _copy_project(project: Project, redaction: Redaction, copy: Path, scratch: Path) -> None:
    config = build.configuration(project)
    files = {
        name: source
        for name, source in (
            build.own_files(project) | build.left_out(project) | build.workflow_files()
        ).items()
        if not name.startswith(_LEFT_BEHIND)
    }
    third_party = ThirdParty(project, files, config, scratch)
    for note in third_party.settle():
        log.warning("%s", note)
    for study in third_party.withheld:
        for name in (f"results/{study}/{one}.parquet" for one in (*CALLS, *SCORES)):
            rows = Path(str(files.pop(name, project.root / name)))
            _copy_rows(rows, with_folder(copy / redaction.text(name)), redaction)
    config["paper"] |= {"authors": [ANONYMOUS], "redact": []}
    for settings in config["studies"].values():
        settings.pop("reviews", None)  # they name their raters
    for name, source in files.items():
        _copy_file(name, source, redaction, copy)
    for name, source in build.entry_files(redaction.value(config)).items():
        _copy_file(name, source, redaction, copy)
    whole = [study for study in project.studies if study.name not in third_party.withheld]
    copy_responses(project, whole, redaction, copy)
    _copy_freezes(project, redaction, copy)


def _copy_freezes(project: Project, redaction: Redaction, copy: Path) -> None:
    """A design that redaction changes gets a new digest. Preregistrations stay behind."""
    for study in project.studies:
        freezes = []
        for one in read_freezes(project.root, study.name):
            design = redaction.value(one.design)
            # Redaction may change an own protocol's files, which is no change of design.
            folder = copy / "protocols" / redaction.text(study.protocol.name)
            now, copied = code_digests(study.protocol.folder), code_digests(folder)
            for name in design["code"].keys() & now.keys() & copied.keys():
                if design["code"][name] == now[name]:
                    design["code"][name] = copied[name]
            changed = {"design": design, "digest": digest(design), "redacted": True}
            freezes.append(one if design == one.design else one.model_copy(update=changed))
        if freezes:
            write_freezes(copy, redaction.text(study.name), freezes)


def _copy_file(name: str, source: Content, redaction: Redaction, copy: Path) -> None:
    with opened(source) as file:
        content = file.read()
    if not name.startswith(UNTOUCHED):
        name = redaction.text(name)
        if Path(name).suffix.lower() in ("", *_TEXT.split()) or "Snakefile" in name:
            text = redaction.text(content.decode(errors="surrogateescape"))
            text = without_comments(text) if name.endswith(".md") else text
            content = text.encode(errors="surrogateescape")
        elif Path(name).suffix.lower() in IMAGES:
            content = without_metadata(Path(name).suffix.lower(), content)
    with_folder(copy / name).write_bytes(content)


def _copy_rows(source: Path, target: Path, redaction: Redaction) -> None:
    columns = {redaction.text(one.name): one.type for one in pq.read_schema(source)}
    write_rows(target, columns, map(redaction.value, read_rows(source)))


def _copy_labels(project: Project, redaction: Redaction, copy: Path) -> None:
    """Write one sheet, with numbered raters, and with the ids that the redacted answers have."""
    labelled = {redaction.text(one.name): one for one in project.studies if one.design.reviews}
    if not labelled:
        return
    rebuild(copy, [stamp_path(name, "score") for name in labelled], cores=2)
    theirs = load_project(copy)
    rows: list[dict[str, Any]] = []
    for name, study in labelled.items():
        cases, redacted = judged_cases(study), judged_cases(theirs.study(name))
        rubrics = map(theirs.study(name).design.rubrics().__getitem__, redacted["rubric"])
        ids = dict(zip(cases["id"], map(label_id, redacted["id"], rubrics), strict=True))
        for review, answer, is_reworded in matched(study.design, cases):
            own = reworded(ids[answer]) if is_reworded else ids[answer]
            row = {"id": own, "study": name, "labeller": review.labeller}
            rows.append(row | {"label": redaction.text(review.label)})
    sheet = pd.DataFrame(rows, columns=["id", "study", "label", "labeller"])
    sheet["labeller"] = [f"rater {number + 1}" for number in pd.factorize(sheet["labeller"])[0]]
    write_csv(sheet, with_folder(copy / LABELS / "labels.csv"))


def _require_same_numbers(root: Path, copy: Path) -> None:
    """Names may differ, and with them the order, so the values are compared sorted."""
    ours, theirs = (
        pd.read_csv(folder / NUMBERS)[_COMPARED].round(9).sort_values(_COMPARED, ignore_index=True)
        for folder in (root, copy)
    )
    if not ours.equals(theirs):
        raise UserError(
            "Redacting would change the results, so it is not written. A measure may look for "
            "part of a word in paper.redact, or count its letters."
        )
