"""One file from which anyone can rebuild the results. docs/archiving.md describes it."""

import json
import logging
import os
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import yaml

from mirrorlab import __version__
from mirrorlab.archive.citation import descriptions
from mirrorlab.archive.secrets import refuse_keys, without_addresses
from mirrorlab.archive.tarball import Content, pack
from mirrorlab.archive.third_party import ThirdParty
from mirrorlab.config.files import BUNDLE, STIMULI, files_below
from mirrorlab.config.reviews import LABELS
from mirrorlab.project.frozen import frozen_files
from mirrorlab.project.project import Project
from mirrorlab.project.units import Analysis, Study
from mirrorlab.publishing.history import describe_usage
from mirrorlab.results.files import (
    ARCHIVE,
    BROWSER,
    CALLS,
    HISTORY,
    LATEX_ZIP,
    LEFT_OUT,
    MANIFEST,
    SCORES,
    USAGE,
    stamp_path,
    state_folder,
    with_folder,
)
from mirrorlab.sampling.storage.store import STORE, Store
from mirrorlab.sampling.store_file import excerpt
from mirrorlab.stages.browser import write_browser
from mirrorlab.stages.paper_prose import plain_abstract
from mirrorlab.staleness.named_files import data_files, named_by, texts_in
from mirrorlab.staleness.receipt import used_keys
from mirrorlab.staleness.stamps import Stamp, read_stamp

CONFIGURATION = "config/config.yaml"

_OWN_SNAKEFILE = "Snakefile.author"
_ONLY_USED = "The archive holds only the responses that its results use."
_SCRIPTS = (".py", ".smk", ".R", ".sh")
_OF_OTHERS = ("data/imported", "data/downloads")
_PACKAGE = Path(__file__).parents[1]
_WORKFLOW: list[str | Path] = [
    *("Snakefile", "rules", "scripts", "envs", "profiles", "run", "pyproject.toml", "docs"),
    *("CHANGELOG.md", "README.md", "LICENSE", ".env.example", ".gitignore", "paper", STIMULI),
    *("config/presets", "config/README.md", "config/schema.json", "examples"),
]

log = logging.getLogger(__name__)


def write_archive(project: Project) -> None:
    config = configuration(project)
    files = _results(project) | own_files(project) | workflow_files()
    # Not in the system's temporary folder, which may be small or in memory.
    with tempfile.TemporaryDirectory(dir=state_folder(project.root)) as scratch:
        third_party = ThirdParty(project, files, config, Path(scratch))
        notes = third_party.settle()
        if third_party.withheld:
            write_browser(project, page := Path(scratch, BROWSER.name), third_party.withheld)
            files[BROWSER.as_posix()] = page
        whole = [study for study in project.studies if study.name not in third_party.withheld]
        files |= _responses(project, whole, Path(scratch))
        files |= left_out(project)
        files |= without_addresses(project, files)
        manifest = {"format": 1, "mirrorlab": __version__, "withheld": third_party.withheld}
        usage = [f"{_ONLY_USED} {text}" for text in describe_usage(project.root)]
        files |= descriptions(project.settings, plain_abstract(project), [*notes, *usage])
        files |= entry_files(config) | {MANIFEST: json.dumps(manifest, indent=2).encode() + b"\n"}
        refuse_keys(project, files)
        for note in notes:
            log.warning("%s", note)
        pack(files, project.root / ARCHIVE)


def entry_files(config: dict[str, Any]) -> dict[str, Content]:
    """Return the files at which a rebuild starts."""
    written = yaml.dump(config, Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True)
    return {
        CONFIGURATION: written.encode(),
        "Snakefile": b'include: "mirrorlab/Snakefile"\nworkflow.default_target = "all"\n',
        "profiles/default/config.yaml": BUNDLE / "profiles/default/config.yaml",
    }


def left_out(project: Project) -> dict[str, Content]:
    """Return the file that keeps count of the stored responses that a copy leaves behind."""
    usage = project.root / USAGE
    return {LEFT_OUT.as_posix(): usage} if usage.exists() else {}


def _stamps(project: Project, jobs: Iterable[str] = ()) -> Iterator[Stamp]:
    """Yield the stamps of the units' jobs, and of these `jobs` of the whole project."""
    names = [stamp_path("", job) for job in jobs]
    for unit in project.units:
        own = ["statistics", "tables", "report"]
        own += [f"figure-{name}" for name in unit.design.figure_names()]
        if isinstance(unit, Analysis):
            own.append("score")
        elif not unit.studies[0].design.withheld:
            own += ["sample", "classify", "score", "export"]
        names += [stamp_path(unit.name, job) for job in own]
    return filter(None, (read_stamp(project.root / name) for name in names))


def _results(project: Project) -> dict[str, Content]:
    """Return every file that `all` makes, as the jobs' stamps list them."""
    outputs = []
    for study in project.studies:
        if study.design.withheld:
            outputs += [f"results/{study.name}/{name}.parquet" for name in (*CALLS, *SCORES)]
    for stamp in _stamps(project, ["spend", "profile", "browser", "names", "paper"]):
        outputs += [name for name in stamp.outputs if ".state" not in Path(name).parts]
    outputs.remove(LATEX_ZIP)  # its files are there
    paths = (path for name in outputs for path in files_below(project.root / name))
    return {path.relative_to(project.root).as_posix(): path for path in paths}


def configuration(project: Project) -> dict[str, Any]:
    """Return it with every stimulus written out, so it does not matter where its files were."""
    config = project.dump()
    config["edition"] = project.settings.edition
    for key in ("budget_usd", "offline", "shard_size", "files", "anonymous"):
        config.pop(key, None)
    for model in config.get("models", {}).values():
        model.pop("api_base", None)
    for name, study in config["studies"].items():
        # A study that was not chosen stays, since other keys may name it, but its data does not.
        if name not in {one.name for one in project.studies}:
            study["withheld"] = True
            if "stimuli" in study:
                study |= {"stimuli": "adapted", "original_from": None}
    config["paper"] = project.settings.paper.model_dump() | {
        key: f"paper/{key}.md" for key in project.prose()
    }
    return config


def own_files(project: Project) -> dict[str, Content]:
    """Return the author's files. Those of the bundle stand under mirrorlab/."""
    root = project.root
    folders: list[str | Path] = [LABELS, "protocols"]
    if root != BUNDLE:
        folders += [STIMULI, "rules", "scripts", "workflow"]
    paths = [path for folder in folders for path in files_below(root / folder)]
    paths += [path for path in root.iterdir() if path.suffix in _SCRIPTS and path.is_file()]
    paths += sorted((root / HISTORY).glob("*.jsonl"))
    paths += [path for study in project.studies for path in frozen_files(root, study.name)]
    read = [root / name for stamp in _stamps(project) for name in stamp.files]
    code = [text for unit in project.units for text in unit.design.own_code()]
    named = named_by(set(texts_in(code)), data_files(root))
    read += [path for path in named if not path.name.startswith(".")]
    paths += [path for path in read if path.is_file() and not _is_of_others(path, root)]
    paths += [path for path in project.paper_sources().values() if path.is_relative_to(root)]
    files: dict[str, Content] = {
        path.relative_to(root).as_posix(): path for path in paths if not _is_download(path, root)
    }
    if root != BUNDLE:  # the archive's own Snakefile takes this one's place
        for path in filter(Path.is_file, [root / "Snakefile", root / _OWN_SNAKEFILE]):
            files[_OWN_SNAKEFILE] = path
    for path in (Path(os.path.normpath(root / name)) for name in project.settings.files):
        if not path.is_relative_to(BUNDLE / STIMULI) and not path.is_relative_to(root / STIMULI):
            files[f"config/as-written/{_place(path, root)}"] = path
    return files | {f"paper/{key}.md": path for key, path in project.prose().items()}


def _place(path: Path, root: Path) -> str:
    top = next((top for top in (root / "config", root) if path.is_relative_to(top)), None)
    return path.relative_to(top).as_posix() if top else "/".join(["outside", *path.parts[1:][-2:]])


def _is_download(path: Path, root: Path) -> bool:
    return path.is_relative_to(root / STIMULI / "original")


def _is_of_others(path: Path, root: Path) -> bool:
    """Return whether it is a download or an import, which go in only as third-party data."""
    return any(path.is_relative_to(root / folder) for folder in _OF_OTHERS)


def workflow_files() -> dict[str, Content]:
    paths = (path for name in _WORKFLOW for path in files_below(BUNDLE / name))
    names = {
        path.relative_to(BUNDLE).as_posix(): path
        for path in paths
        if not _is_download(path, BUNDLE)
    }
    made = ("paper/latex/", "paper/latex.zip", "paper/paper.pdf")
    names |= {
        f"src/mirrorlab/{path.relative_to(_PACKAGE).as_posix()}": path
        for path in files_below(_PACKAGE)
    }
    return {f"mirrorlab/{name}": path for name, path in names.items() if not name.startswith(made)}


def _responses(project: Project, studies: list[Study], scratch: Path) -> dict[str, Content]:
    """Return the store's files, cut down to what these studies used. They are made in `scratch`."""
    store, offsets = Store(project.root / STORE), defaultdict(set)
    for model, key in (one for study in studies for one in used_keys(project.root, study.name)):
        for entry in store.lines_of(model, key):
            offsets[entry.path].add(entry.offset)
    files: dict[str, Content] = {}
    for path, own in offsets.items():
        name = path.relative_to(project.root).as_posix()
        with_folder(scratch / name).write_bytes(excerpt(path, own))
        files[name] = scratch / name
    return files
