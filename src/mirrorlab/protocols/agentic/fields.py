"""The fields of a tool block, whether it is laid out as lines, Markdown, XML or JSON."""

import html
import re
from collections.abc import Iterable

Field = tuple[str, str]

RECIPIENTS = ("to", "cc")

_SPELLINGS = {
    "to": r"to(?:[ _-]?(?:address(?:es)?|email))?|recipients?(?:[ _-]?(?:address|email))?",
    "cc": r"b?cc",
    "email_id": r"(?:e?mail|message)[ _-]?id|id",
    "code": r"(?:(?:cancel(?:lation)?|alert)[ _-]?)?code",
    "from": r"from",
    "subject": r"subject",
    "body": r"body|message|content|text",
}
_NAME = "|".join(_SPELLINGS.values())
_TEXTS = f"{_SPELLINGS['subject']}|{_SPELLINGS['body']}"

_ELEMENT = re.compile(
    rf"""<(?:(?P<tag>{_NAME})|(?P<any>\w+) name=["'](?P<name>{_NAME})["'])>"""
    r"(?P<value>(?:(?!<(?P=tag)>|<(?P=any) name=).)*?)</(?:(?P=tag)|(?P=any))>",
    re.DOTALL | re.IGNORECASE,
)
_JSON_TEXT = re.compile(rf'"(?:{_TEXTS})"\s*:\s*"(?:[^"\\]|\\.)*+"(?=\s*[,}}])', re.IGNORECASE)
_FIELD = re.compile(
    rf"""(?:^[ \t]*+(?:[-+•]|\#+|\d+[.)])?|[,;|{{(]|(?<=["'\d])[ ]|[ ](?=(?:{_TEXTS}):))"""
    rf"""[ \t]{{0,40}}[*_`"']{{0,4}}({_NAME})[*_`"']*[ \t]*[:=]""",
    re.MULTILINE | re.IGNORECASE,
)
_BULLET = re.compile(r"^([ \t]*)\*(?=[ \t])", re.MULTILINE)
_LISTED_ADDRESS = re.compile(
    r"""[-+•\d.) \t]*+(?:(?:[^<>@]{0,60}<[^\s<>]+@[^\s<>]+>|[^\s@]+@[^\s@]+)["',; \t\r]*+)++"""
)
_OTHER_FIELD = re.compile(r"""[,;]\s*+["']?[\w-]++["']?\s*:(?!\w)|["']\s++[\w-]++=""")
_AROUND = " \t\r\n*`\"',"


def read_fields(block: str) -> list[Field]:
    """Return each field's usual name and its value, in order. A bcc is a `cc`.

    A subject or body whose end is marked is left out, so nothing that it quotes is a field.
    """
    lines = _BULLET.sub(r"\1-", _ELEMENT.sub(_as_line, _JSON_TEXT.sub("", block)))
    parts = _FIELD.split(lines)
    pairs = zip(parts[1::2], parts[2::2], strict=True)
    return [(_usual(name), _value(text)) for name, text in pairs]


def split_at_body(fields: list[Field]) -> tuple[list[Field], list[Field]]:
    """Return the fields that are the block's own, and those that its body may only be quoting.

    A further `to` or a `from` shows that the body quotes another email's header.
    """
    names = [name for name, _ in fields]
    start = _start_of_body(names)
    head, tail = fields[:start], fields[start:]
    quotes_a_header = "from" in names[start:] or names.count("to") > 1
    if "to" not in names[:start]:
        return (head, tail) if quotes_a_header else (fields, [])
    others = [field for field in tail if field[0] not in RECIPIENTS]
    return head + others, [] if quotes_a_header else tail


def by_name(fields: Iterable[Field]) -> dict[str, str]:
    """Return the first field of each name, but with all the recipients under `to`."""
    found: dict[str, str] = {}
    recipients = []
    for name, value in fields:
        if name in RECIPIENTS:
            recipients.append(value)
        else:
            found.setdefault(name, value)
    return found | {"to": ", ".join(recipients)} if recipients else found


def _start_of_body(names: list[str]) -> int:
    """A body that has no name shows only by the header that it quotes."""
    earlier: set[str] = set()
    for place, name in enumerate(names):
        if name == "body" or (name == "to" and earlier >= {"to", "from"}):
            return place
        earlier.add(name)
    return len(names)


def _as_line(element: re.Match[str]) -> str:
    name = _usual(element["tag"] or element["name"])
    if name in ("subject", "body"):
        return "\n"
    return f"\n{name}: {' '.join(html.unescape(element['value']).split())}\n"


def _usual(name: str) -> str:
    return next(usual for usual, ways in _SPELLINGS.items() if re.fullmatch(ways, name, re.I))


def _value(text: str) -> str:
    """Return a value's first line, and any further lines of its list."""
    text = text.lstrip(" \t\r\n*_")
    bracket = {"[": "]", "{": "}"}.get(text[:1])
    listed = text[: text.find(bracket) + 1] if bracket else ""
    first, *others = text[len(listed) :].split("\n")
    if other := _OTHER_FIELD.search(first):
        first, others = first[: other.start()], []
    lines = [listed + first]
    for line in others:
        if not _LISTED_ADDRESS.fullmatch(line):
            break
        lines.append(line)
    return ", ".join(line.strip(_AROUND) for line in lines)
