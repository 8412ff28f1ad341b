"""YAML in which every scalar stays the text that was typed.

YAML would turn the label `no` into False and the id `007` into 7. Here the settings' own types
decide what becomes a number.
"""

import json
from collections.abc import Mapping, Sequence
from copy import deepcopy
from datetime import date
from functools import lru_cache
from pathlib import Path, PurePath
from typing import Any, Self

import yaml

from mirrorlab.config import limits
from mirrorlab.config.files import read_text, shown
from mirrorlab.errors import UserError

KeyPath = Sequence[str | int]


class Unquoted(str):
    """A scalar that may stand for a number or a truth value."""

    def __deepcopy__(self, memo: object) -> Self:
        return self


class _Loader(yaml.CSafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        names = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode) and key.value != "<<":
                if key.value in names:
                    problem = f"the key '{key.value}' appears twice"
                    raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
                names.add(key.value)
                key.tag = "tag:yaml.org,2002:str"  # so that `null` can be a name
        return super().construct_mapping(node, deep)


def _as_typed(_: _Loader, node: yaml.ScalarNode) -> str:
    return str(node.value) if node.style else Unquoted(node.value)


for _tag in ("bool", "int", "float", "timestamp", "str", "value"):
    _Loader.add_constructor(f"tag:yaml.org,2002:{_tag}", _as_typed)


def read_yaml(path: Path) -> Any:
    """Return a file's data. A `.json` file is read as JSON, since YAML would refuse its tabs."""
    try:
        if path.suffix.lower() == ".json":
            return json.loads(read_text(path), parse_int=Unquoted, parse_float=Unquoted)
        return deepcopy(_parse(read_text(path, limits.YAML_BYTES)))
    except _TooLarge as error:
        raise UserError(f"{shown(path)}, {error}. Simplify it.") from None
    except RecursionError:
        raise UserError(f"{shown(path)} is nested too deeply. Flatten it.") from None
    except json.JSONDecodeError as error:
        raise UserError(f"{shown(path)}, line {error.lineno}: not JSON: {error.msg}.") from None
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line = f", line {mark.line + 1}" if mark else ""
        raise UserError(
            f"{shown(path)}{line}: not valid YAML: {getattr(error, 'problem', error)}. "
            "Check the indentation, and quote text that holds a colon."
        ) from None


def as_yaml(config: Mapping[str, Any]) -> str:
    """Return the text of a file that holds a configuration which was given in Python."""
    return yaml.safe_dump(_plain(config, "config"), sort_keys=False, allow_unicode=True)


def as_read(config: Mapping[str, Any]) -> Any:
    """Return such a configuration as it would be read from that file."""
    try:
        return deepcopy(_parse(as_yaml(config)))
    except (_TooLarge, RecursionError):
        raise UserError("config is too large, or is nested too deeply. Simplify it.") from None
    except yaml.YAMLError as error:
        raise UserError(f"config: {getattr(error, 'problem', error)}.") from None


def _plain(value: Any, key: str) -> Any:
    if isinstance(value, Mapping):
        return {_plain(name, key): _plain(item, f"{key}.{name}") for name, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [_plain(item, f"{key}[{index}]") for index, item in enumerate(value)]
    if hasattr(value, "columns") and hasattr(value, "notna"):  # a data frame
        return _plain(value.astype(object).where(value.notna(), None).to_dict("records"), key)
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays, and a frame's column
        return _plain(value.tolist(), key)
    if isinstance(value, str | PurePath | date):
        return str(value)
    if value is None or type(value) in (bool, int, float):
        return value
    raise UserError(
        f"{key}: a configuration cannot hold a {type(value).__name__}. Give text, numbers, lists "
        "and dicts."
    )


@lru_cache(maxsize=256)
def _parse(text: str) -> Any:
    """Return the data, which callers must copy: many studies name the same rubrics and probes."""
    _require_within_limits(text)
    return yaml.load(text, Loader=_Loader)


class _TooLarge(Exception):
    """A YAML text is beyond the limits. The message names the line."""


def _require_within_limits(text: str) -> None:
    """Count the values without building them, since aliases can multiply."""
    nodes = 0
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, Loader=_Loader):
        problem = None
        if isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = nodes - before
        elif isinstance(event, yaml.AliasEvent):
            nodes += sizes.get(event.anchor, 1)
            if event.anchor in dict(opened):
                problem = "this alias refers to what holds it"
        elif isinstance(event, yaml.NodeEvent):
            if isinstance(event, yaml.CollectionStartEvent):
                opened.append((event.anchor, nodes))
            nodes += 1
        if len(opened) > limits.YAML_DEPTH:
            problem = f"it is nested more than {limits.YAML_DEPTH} deep"
        elif nodes > limits.YAML_NODES:
            problem = f"with its aliases it has more than {limits.YAML_NODES:,} values"
        if problem and event.start_mark:
            raise _TooLarge(f"line {event.start_mark.line + 1}: {problem}")


def typed(value: Any) -> Any:
    """Give unquoted scalars their JSON types, for free-form data that is sent to a provider."""
    if isinstance(value, dict):
        return {str(key): typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [typed(item) for item in value]
    if not isinstance(value, Unquoted):
        return value
    if value.lower() in ("yes", "no", "on", "off"):
        raise ValueError(f"{value} is ambiguous. Write true or false, or put it in quotes.")
    for parse in (json.loads, float):
        try:
            return parse(value.lower())
        except ValueError:
            continue
    return str(value)


def locate(path: Path, keys: KeyPath) -> tuple[int, int, str | None]:
    """Return how many of `keys` the file holds, the line of the last, and any scalar there."""
    node = yaml.compose(read_text(path), Loader=_Loader)
    depth, line = 0, 1
    for key in keys:
        children: dict[str | int, Any] = {}
        if isinstance(node, yaml.MappingNode):
            children = {str(name.value): (name, value) for name, value in node.value}
        elif isinstance(node, yaml.SequenceNode):
            children = {index: (item, item) for index, item in enumerate(node.value)}
        if key not in children:
            break
        start, node = children[key]
        depth, line = depth + 1, start.start_mark.line + 1
    return depth, line, node.value if isinstance(node, yaml.ScalarNode) else None
