"""The blocks of a report. Markdown and the paper are both made from them."""

from dataclasses import dataclass
from pathlib import Path

from mirrorlab.publishing import escaping
from mirrorlab.publishing.table import Table


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 1


@dataclass(frozen=True)
class Picture:
    caption: str
    files: list[Path]
    """The same figure in each of its formats, from the project's folder."""

    def first_of(self, *suffixes: str) -> Path:
        return next(file for suffix in suffixes for file in self.files if file.suffix == suffix)


@dataclass(frozen=True)
class Span:
    text: str
    styles: tuple[str, ...] = ()
    """Any of `em`, `strong` and `code`."""
    url: str | None = None
    cite: str | None = None
    """A key of the bibliography. Its text is then not set."""
    number: tuple[str, str] | None = None
    """The name and the field of the result that the text gives."""


@dataclass(frozen=True)
class Rich:
    """A paragraph with emphasis, citations or named numbers."""

    spans: list[Span]
    marker: str = ""
    """The bullet or number of an item in a list."""
    depth: int = 0

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


Block = Heading | Picture | Table | Rich | str
"""A string is a paragraph of plain text."""


def to_markdown(blocks: list[Block], project: str) -> str:
    """Return `blocks` as Markdown. `project` leads from its file to the project's folder."""
    return "\n\n".join(_markdown(block, project) for block in blocks) + "\n"


def _markdown(block: Block, project: str) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {escaping.markdown(text)}"
        case Picture(caption):
            file = block.first_of(".png", ".svg", ".pdf")
            link = f"[{escaping.markdown(file.stem)}]({project}/{file.as_posix()})"
            return f"{'' if file.suffix == '.pdf' else '!'}{link}\n\n{escaping.markdown(caption)}"
        case Table():
            return block.markdown()
        case Rich():
            return escaping.markdown(block.text)
    return escaping.markdown(block)
