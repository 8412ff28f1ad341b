"""Typesetting the paper. Text reaches Typst as JSON, so none of it is read as markup."""

import json
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import typst

from mirrorlab.config.settings import Paper
from mirrorlab.errors import UserError
from mirrorlab.publishing.document import Block, Heading, Picture, Rich
from mirrorlab.publishing.table import Table


def typeset(
    project: Path,
    front: Paper,
    blocks: list[Block],
    sources: dict[str, Path],
    target: Path,
    supplement: Sequence[Block] = (),
    numbers: Mapping[str, Mapping[str, str]] | None = None,
    references: str | None = None,
) -> None:
    """Write the PDF. `sources` maps each name in the paper's folder to the file to use."""
    pictures = [_embedded(block) for block in (*blocks, *supplement) if isinstance(block, Picture)]
    files = {f"paper/{name}": path for name, path in sources.items() if path.is_file()}
    files |= {path.as_posix(): project / path for path in pictures}
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        for name, path in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, root / name)
        content = front.model_dump() | {"blocks": [_plain(block) for block in blocks]}
        content["supplement"] = list(map(_plain, supplement))
        (root / "results.json").write_text(json.dumps(content))
        (root / "numbers.json").write_text(json.dumps(numbers or {}))
        if references:
            (root / "paper/references.bib").write_text(references, encoding="utf-8")
        try:
            typst.compile(root / "paper/paper.typ", output=target, root=root)
        except typst.TypstError as error:
            detail = getattr(error, "diagnostic", None) or error
            raise UserError(f"paper/paper.typ does not compile:\n{detail}") from None


def _embedded(picture: Picture) -> Path:
    return picture.first_of(".pdf", ".svg", ".png")


def _plain(block: Block) -> dict[str, Any]:
    match block:
        case Heading(text, level):
            return {"kind": "heading", "text": text, "level": level}
        case Picture(caption):
            return {"kind": "figure", "caption": caption, "path": f"/{_embedded(block).as_posix()}"}
        case Rich():
            return {"kind": "rich", "text": block.text} | asdict(block)
        case Table():
            table = block.abridged()
            layout = {
                "header": table.header,
                "rows": table.rows,
                "text_columns": table.text_columns,
            }
            return {"kind": "table", "caption": table.caption} | layout
    return {"kind": "paragraph", "text": " ".join(block.split())}
