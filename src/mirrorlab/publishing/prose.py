"""An author's Markdown, with `{{NAME}}` for a result and `[@KEY]` for a reference."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from mirrorlab.config.files import read_text, shown
from mirrorlab.errors import UserError, suggest
from mirrorlab.publishing.document import Block, Heading, Rich, Span
from mirrorlab.publishing.named_numbers import FIELDS, Row, written
from mirrorlab.publishing.numbers import UNKNOWN

_CITED = re.compile(r"\{\{(.*?)\}\}|\[(@[^\]\s;]+(?:\s*;\s*@[^\]\s;]+)*)\]")
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)


@dataclass
class Citable:
    """The results and references that prose may cite, and the mistakes found so far."""

    numbers: Mapping[str, Row]
    references: Collection[str]
    left_out: Collection[str] = ()
    """Each STUDY, or STUDY/MODEL, that this run lacks. Their numbers are set as not run."""
    problems: list[str] = field(default_factory=list)


def read_prose(path: Path, citable: Citable) -> list[Block]:
    """Return the file's blocks, or raise one UserError with every unknown name and key."""
    text = _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), read_text(path))
    tokens = MarkdownIt("commonmark", {"html": False}).parse(text)
    blocks = list(_blocks(tokens, citable, shown(path)))
    if citable.problems:
        raise UserError("\n  ".join(["The paper's text needs correcting.", *citable.problems]))
    return blocks


def _blocks(tokens: list[Token], citable: Citable, file: str) -> Iterator[Block]:
    depth, marker = 0, ""
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.tag in ("ul", "ol", "blockquote"):
            depth += token.nesting
        elif token.type == "list_item_open":
            marker = f"{token.info}." if token.info else "•"
        elif token.type in ("fence", "code_block"):
            yield from (
                Rich([Span(line, ("code",))], depth=depth + 1)
                for line in token.content.splitlines()
            )
        elif token.type == "inline" and before and token.map:
            spans = list(_spans(token, citable, f"{file}, line {token.map[0] + 1}"))
            if before.type == "heading_open":
                yield Heading(Rich(spans).text, min(3, int(before.tag[1])))
            else:
                yield Rich(spans, marker, depth)
            marker = ""


def _spans(inline: Token, citable: Citable, place: str) -> Iterator[Span]:
    look = Span("")
    for token in inline.children or []:
        if token.tag in ("em", "strong"):
            styles = (*look.styles, token.tag) if token.nesting > 0 else look.styles[:-1]
            look = replace(look, styles=styles)
        elif token.tag == "a":
            look = replace(look, url=str(token.attrs.get("href", "")) or None)
        elif token.type == "image":
            citable.problems.append(f"{place}: images are not set. Name a figure in paper.show.")
        elif token.type == "code_inline":
            yield replace(look, text=token.content, styles=(*look.styles, "code"))
        else:
            # The pieces come in threes: plain text, then a result or else references.
            pieces = _CITED.split(" " if token.tag == "br" else token.content)
            for index, piece in enumerate(pieces):
                if piece and index % 3 == 0:
                    yield replace(look, text=piece)
                elif piece is not None and index % 3 == 1:
                    yield replace(look, **_number(piece, citable, place))
                elif piece:
                    yield from _references(piece, citable, place)


def _number(asked: str, citable: Citable, place: str) -> dict[str, Any]:
    name, _, part = (piece.strip() for piece in asked.partition(":"))
    part, study = part or "estimate", name.partition("/")[0]
    if part not in FIELDS:
        problem = f"there is no field '{part}'. {suggest(part, FIELDS)}"
    elif name in citable.numbers:
        text = written(citable.numbers[name], part)
        return {"text": "[unknown]"} if text == UNKNOWN else {"text": text, "number": (name, part)}
    elif study in citable.left_out or "/".join(name.split("/")[0:3:2]) in citable.left_out:
        return {"text": "[not run]"}
    else:
        near = suggest(name, [one for one in citable.numbers if one.startswith(f"{study}/")][:5000])
        hint = near if near.startswith("Did") else ""
        problem = f"there is no result '{name}'. {hint} results/numbers.csv has every name."
    citable.problems.append(f"{place}: {' '.join(problem.split())}")
    return {}


def _references(keys: str, citable: Citable, place: str) -> Iterator[Span]:
    for key in (one.strip().removeprefix("@") for one in keys.split(";")):
        if key not in citable.references:
            text = f"there is no reference '{key}'. Add it to paper/references.bib."
            citable.problems.append(f"{place}: {text}")
        yield Span("", cite=key)
