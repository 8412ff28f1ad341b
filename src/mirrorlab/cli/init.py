"""Making a project that runs the installed workflow."""

import shutil
from pathlib import Path

from mirrorlab.config.files import BUNDLE
from mirrorlab.config.sources import DEFAULT, PRESETS
from mirrorlab.errors import UserError, suggest
from mirrorlab.sampling.storage.store import STORE

SCHEMA = Path("config/schema.json")

_SNAKEFILE = """\
# The studies are in config/config.yaml. Run: snakemake --cores 8 all
from mirrorlab import SNAKEFILE


include: SNAKEFILE


workflow.default_target = "all"  # an included file cannot set it
"""
_ALWAYS: list[str | Path] = [
    ".env.example",
    ".gitignore",
    SCHEMA,
    "profiles/default",
    "profiles/slurm/config.yaml",
]
_DEMO: list[str | Path] = [DEFAULT, STORE, "paper/demo"]
_PRESET = """\
# yaml-language-server: $schema=schema.json
# Keys here are merged over the preset, which is in config/presets/.
include: {name}

# No call is paid for until you raise this. `snakemake --cores 1 plan` says what a run would cost.
budget_usd: 0
"""


def init(folder: Path, preset: str | None) -> list[str]:
    """Gives what to do next. Nothing is written if a file would be replaced."""
    texts, copied = {Path("Snakefile"): _SNAKEFILE}, [*_ALWAYS, *([] if preset else _DEMO)]
    if preset:
        known = sorted(path.stem for path in (BUNDLE / PRESETS).glob("*.yaml"))
        if preset not in known:
            raise UserError(f"There is no preset '{preset}'. {suggest(preset, known)}")
        texts[DEFAULT] = _PRESET.format(name=preset)
        copied += [PRESETS / f"{preset}.yaml", PRESETS / "parts"]
    files = [path.relative_to(BUNDLE) for name in copied for path in files_of(BUNDLE / name)]
    if (folder / ".gitignore").exists():
        files.remove(Path(".gitignore"))
    if folder.is_file() or (taken := [n for n in (*texts, *files) if (folder / n).exists()]):
        raise UserError(
            f"{folder if folder.is_file() else folder / taken[0]} exists. Choose another folder."
        )
    for name in (*texts, *files):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if name in texts:
            (folder / name).write_text(texts[name], encoding="utf-8")
        else:
            shutil.copyfile(BUNDLE / name, folder / name)
    steps = ["snakemake --cores 8 all"]
    if preset:
        steps[:0] = [
            "copy .env.example to .env, and fill in your keys",
            "snakemake --cores 1 plan",
            f"set budget_usd in {DEFAULT}",
        ]
    lines = [f"Made a project in {folder}. In that folder:", *(f"  {step}" for step in steps)]
    return lines + ["Its .gitignore is kept. See that it lists .env."] * (
        Path(".gitignore") not in files
    )


def files_of(top: Path) -> list[Path]:
    """The file itself, or those below the folder, without hidden ones and caches."""
    found = (path for path in top.rglob("*") if path.is_file())
    hidden = (".", "__pycache__", "~$")
    shown = [p for p in found if not any(n.startswith(hidden) for n in p.relative_to(top).parts)]
    return [top] if top.is_file() else sorted(shown)
