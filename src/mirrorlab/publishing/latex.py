"""The paper as LaTeX files, for a venue that asks for those."""

import re
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path

from mirrorlab.config.settings import Paper
from mirrorlab.publishing.document import Block, Heading, Picture, Rich, Span
from mirrorlab.publishing.escaping import latex
from mirrorlab.publishing.table import Table

Numbers = Mapping[str, Mapping[str, str]]

_MOST_LOADED = 3000
"""Results of one study. TeX's memory would not hold those of several large ones."""
_NOTICE = "% Written by mirrorlab, which replaces this folder at every build. Edit a copy."
_HEADINGS = {1: "section", 2: "subsection", 3: "subsubsection"}
_STYLES = {"em": "emph", "strong": "textbf", "code": "texttt"}


def export(
    project: Path,
    front: Paper,
    parts: Mapping[str, Sequence[Block]],
    spare: Iterable[Picture | Table],
    numbers: Numbers,
    sources: Mapping[str, str],
    folder: Path,
) -> None:
    """Write a file for each of `parts`, and for each `spare` exhibit, which no file includes."""
    files = dict(sources)
    for name, blocks in parts.items():
        files[f"{name}.tex"] = "\n\n".join(map(_block, blocks))
    blocks = [block for own in parts.values() for block in own]
    for one in (*spare, *blocks):
        if isinstance(one, Table):
            files[f"{_file(one)}.tex"] = _table(one)
        elif isinstance(one, Picture):
            files[f"{_file(one)}.tex"] = _figure(one, project, folder)
    cited = [s.number[0] for one in blocks if isinstance(one, Rich) for s in one.spans if s.number]
    files |= _numbers(numbers, cited)
    authors = r" \and ".join(map(latex, front.authors))
    files["front.tex"] = rf"\title{{{latex(front.title)}}}\author{{{authors}}}\date{{}}"
    abstract = rf"\begin{{abstract}}{latex(front.abstract)}\end{{abstract}}"
    files["abstract.tex"] = abstract if front.abstract else ""
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(f"{_NOTICE}\n{text.rstrip()}\n", encoding="utf-8")


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return rf"\{_HEADINGS[level]}{{{latex(text)}}}"
        case Picture() | Table():
            return rf"\input{{{_file(block)}}}"
        case Rich(spans, marker, depth):
            text = "".join(_spans(spans))
            if not depth:
                return text
            margin = rf"\setlength\leftmargin{{{1.5 * depth}em}}\setlength\topsep{{0pt}}"
            return rf"\begin{{list}}{{{latex(marker)}}}{{{margin}}}\item {text}\end{{list}}"
    return latex(block)


def _spans(spans: Sequence[Span]) -> Iterator[str]:
    for cites, group in groupby(spans, key=lambda span: bool(span.cite)):
        if cites:
            yield rf"\citep{{{','.join(str(span.cite) for span in group)}}}"
        else:
            yield from map(_span, group)


def _span(span: Span) -> str:
    if span.number:
        text = rf"\result[{span.number[1]}]{{{span.number[0]}}}"
    else:
        before = " " if span.text[:1].isspace() else ""
        after = " " if span.text[-1:].isspace() else ""
        text = f"{before}{latex(span.text)}{after}"
    for style in span.styles:
        text = rf"\{_STYLES[style]}{{{text}}}"
    if span.url:
        address = re.sub(r"[\\{}^~$]", lambda found: f"%{ord(found[0]):02X}", span.url)
        text = r"\href{" + re.sub("[%#&]", r"\\\g<0>", address) + f"}}{{{text}}}"
    return text


def _file(block: Picture | Table) -> str:
    """Return the block's file name, without a dot, which LaTeX would take for a suffix."""
    if isinstance(block, Table):
        name = f"tables/{block.name}"
    else:
        name = block.files[0].with_suffix("").as_posix()
    return name.replace(".", "--")


def _table(table: Table) -> str:
    first, *rest = table.abridged().pages()
    later = [page.latex(f"tab:{table.name}:{number}") for number, page in enumerate(rest, start=1)]
    return "\n".join([first.latex(f"tab:{table.name}"), *later])


def _figure(picture: Picture, project: Path, folder: Path) -> str:
    name, source = _file(picture), picture.first_of(".pdf", ".png", ".svg")
    shown = rf"\fitted{{{name}{source.suffix}}}"
    if source.suffix == ".svg":
        shown = r"\fbox{This figure needs the format pdf or png.}"
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(project / source, folder / f"{name}{source.suffix}")
    label = source.with_suffix("").relative_to("figures").as_posix()
    caption = rf"\caption{{{latex(picture.caption)}}}\label{{fig:{label}}}"
    return "\n".join([r"\begin{figure}[htbp]", r"\centering", shown, caption, r"\end{figure}"])


def _numbers(numbers: Numbers, cited: Sequence[str]) -> dict[str, str]:
    """Return the files that define every result as a macro, by their names."""

    def line(name: str) -> str:
        fields = "".join(f"{{{latex(text)}}}" for text in numbers[name].values())
        return rf"\defineresult{{{name}}}{{{fields}}}"

    files, loaded = {}, []
    for study, group in groupby(numbers, key=lambda name: name.partition("/")[0]):
        lines, file = list(map(line, group)), f"numbers/{study.replace('.', '--')}"
        files[f"{file}.tex"] = "\n".join(lines)
        command = rf"\input{{{file}}}"
        loaded.append(command if len(lines) <= _MOST_LOADED else f"% {command}")
    return files | {
        "numbers.tex": "\n".join([r"\input{macros}", *loaded, *map(line, dict.fromkeys(cited))])
    }
