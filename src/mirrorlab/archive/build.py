"""One file from which anyone can rebuild the results. docs/archiving.md describes it."""

import json
import logging
import os
import re
import tempfile
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from mirrorlab import __version__
from mirrorlab.archive.citation import descriptions
from mirrorlab.archive.tarball import Content, content, pack
from mirrorlab.archive.third_party import ThirdParty
from mirrorlab.config.files import BUNDLE, STIMULI, files_below
from mirrorlab.config.reviews import LABELS
from mirrorlab.errors import UserError
from mirrorlab.project.project import Project
from mirrorlab.project.units import Analysis
from mirrorlab.results.files import ARCHIVE, CALLS, SCORES, stamp_path
from mirrorlab.sampling.providers.credentials import (
    SHORTEST_REAL_KEY,
    dotenv_of,
    secrets_in_environment,
)
from mirrorlab.sampling.storage.store import STORE, Store
from mirrorlab.sampling.store_file import excerpt
from mirrorlab.staleness.receipt import receipt_keys, receipt_path
from mirrorlab.staleness.stamps import read_stamp

MANIFEST = "archive.json"

_PACKAGE = Path(__file__).parents[1]
_WORKFLOW: list[str | Path] = [
    *("Snakefile", "rules", "scripts", "envs", "profiles", "run", "pyproject.toml", "docs"),
    *("CHANGELOG.md", "README.md", "LICENSE", ".env.example", ".gitignore", "paper", STIMULI),
    *("config/presets", "config/README.md", "config/schema.json"),
]
_SECRET = re.compile("KEY|TOKEN|SECRET|PASSWORD")
_KEY_SHAPED = re.compile(
    rb"\b(sk-(ant|or|proj)-[\w-]{20,}|sk-[A-Za-z0-9]{32,}|AIza[\w-]{35}|hf_[A-Za-z]{30,})"
)


log = logging.getLogger(__name__)


def write_archive(project: Project) -> None:
    config = _configuration(project)
    files = _results(project) | _own_files(project) | _source() | _responses(project)
    with tempfile.TemporaryDirectory() as scratch:
        third_party = ThirdParty(project, files, config, Path(scratch))
        notes = third_party.settle()
        written = yaml.dump(config, Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True)
        manifest = {"format": 1, "mirrorlab": __version__, "withheld": third_party.withheld}
        files |= descriptions(project.settings, notes) | {
            "config/config.yaml": written.encode(),
            "Snakefile": b'include: "mirrorlab/Snakefile"\nworkflow.default_target = "all"\n',
            "profiles/default/config.yaml": BUNDLE / "profiles/default/config.yaml",
            MANIFEST: json.dumps(manifest, indent=2).encode() + b"\n",
        }
        _refuse_keys(project, files)
        for note in notes:
            log.warning("%s", note)
        pack(files, project.root / ARCHIVE)


def _results(project: Project) -> dict[str, Content]:
    """Return every file that `all` makes, as the jobs' stamps list them."""
    stamps = [stamp_path("", job) for job in ("spend", "profile", "browser", "names", "paper")]
    outputs = []
    for unit in project.units:
        jobs = ["statistics", "tables", "report"]
        jobs += [f"figure-{name}" for name in unit.design.figure_names()]
        if isinstance(unit, Analysis):
            jobs.append("score")
        elif unit.studies[0].design.withheld:
            outputs += [f"results/{unit.name}/{name}.parquet" for name in (*CALLS, *SCORES)]
        else:
            jobs += ["sample", "classify", "score", "export"]
        stamps += [stamp_path(unit.name, job) for job in jobs]
    for stamp in filter(None, (read_stamp(project.root / name) for name in stamps)):
        outputs += [name for name in stamp.outputs if ".state" not in Path(name).parts]
    paths = (path for name in outputs for path in files_below(project.root / name))
    return {path.relative_to(project.root).as_posix(): path for path in paths}


def _configuration(project: Project) -> dict[str, Any]:
    """Return it with every stimulus written out, so it does not matter where its files were."""
    config = project.dump()
    for key in ("budget_usd", "offline", "shard_size", "files"):
        config.pop(key, None)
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


def _own_files(project: Project) -> dict[str, Content]:
    """Return the author's files. Those of the bundle stand under mirrorlab/."""
    root = project.root
    folders: list[str | Path] = [LABELS, "protocols"]
    if root != BUNDLE:
        folders.append(STIMULI)
    paths = [path for folder in folders for path in files_below(root / folder)]
    paths += [path for path in project.paper_sources().values() if path.is_relative_to(root)]
    files: dict[str, Content] = {
        path.relative_to(root).as_posix(): path for path in paths if not _is_download(path, root)
    }
    for path in (Path(os.path.normpath(root / name)) for name in project.settings.files):
        if not path.is_relative_to(BUNDLE / STIMULI) and not path.is_relative_to(root / STIMULI):
            files[f"config/as-written/{_place(path, root)}"] = path
    return files | {f"paper/{key}.md": path for key, path in project.prose().items()}


def _place(path: Path, root: Path) -> str:
    top = next((top for top in (root / "config", root) if path.is_relative_to(top)), None)
    return path.relative_to(top).as_posix() if top else "/".join(["outside", *path.parts[1:][-2:]])


def _is_download(path: Path, root: Path) -> bool:
    return path.is_relative_to(root / STIMULI / "original")


def _source() -> dict[str, Content]:
    paths = (path for name in _WORKFLOW for path in files_below(BUNDLE / name))
    names = {
        path.relative_to(BUNDLE).as_posix(): path
        for path in paths
        if not _is_download(path, BUNDLE)
    }
    made = ("paper/latex/", "paper/paper.pdf")
    names |= {
        f"src/mirrorlab/{path.relative_to(_PACKAGE).as_posix()}": path
        for path in files_below(_PACKAGE)
    }
    return {f"mirrorlab/{name}": path for name, path in names.items() if not name.startswith(made)}


def _responses(project: Project) -> dict[str, Content]:
    """Return the responses on the jobs' receipts, and no others."""
    store, offsets = Store(project.root / STORE), defaultdict(set)
    for study in (study for study in project.studies if not study.design.withheld):
        for stage in ("sample", "classify"):
            receipt = receipt_path(project.root, study.name, stage)
            for model, keys in receipt_keys(receipt).items():
                for entry in (one for key in keys for one in store.lines_of(model, key)):
                    offsets[entry.path].add(entry.offset)
    return {
        path.relative_to(project.root).as_posix(): excerpt(path, own)
        for path, own in offsets.items()
    }


def _refuse_keys(project: Project, files: Mapping[str, Content]) -> None:
    """A model can make up what looks like a key, so that counts only in the author's files."""
    named = {model.api_key_env for model in project.settings.models.values()}
    secrets = [
        value
        for name, value in dotenv_of(project.root).items()
        if name in named or _SECRET.search(name)
    ]
    secrets += [*secrets_in_environment(), *(os.getenv(name or "", "") for name in named)]
    keys = {key.encode() for key in secrets if len(key) >= SHORTEST_REAL_KEY}
    for name, source in files.items():
        data = content(source)
        authored = not name.startswith(("data/raw/", "results/", "data/imported/"))
        if any(key in data for key in keys) or (authored and _KEY_SHAPED.search(data)):
            raise UserError(
                f"The archive's {name} would hold a key, so no archive was written. Remove the key "
                "from that file or its source, and keep keys in .env."
            )
