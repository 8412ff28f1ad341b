"""Checking a protocol's hooks before anything is bought. A misspelt one would go unnoticed."""

import ast
import difflib
import inspect
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from mirrorlab.config.files import shown
from mirrorlab.errors import UserError
from mirrorlab.project.registry import DEFAULT, Protocol
from mirrorlab.protocol.design import AnalysisDesign, Design
from mirrorlab.staleness.names import names_in, parse

_NEARLY = 0.75
"""How alike two names must be, by difflib's ratio, for one to be taken as a slip for the other."""


@cache
def legal_hooks() -> dict[str, list[str]]:
    """Return the hooks of each file, which are the default protocol's public names."""
    files = sorted(DEFAULT.folder.glob("[!_]*.py"))
    return {
        file.stem: public_names(names_in(file, DEFAULT.package()).definitions) for file in files
    }


def misspellings(protocol: Protocol) -> Iterator[str]:
    """Yield a message for each file, function and method that is nearly a hook, and is unused."""
    top = protocol.parent or protocol
    trees = {path: parse(path) for path in sorted(top.folder.rglob("[!.]*.py"))}
    used = {word for tree in trees.values() for word in _words_used(tree)}
    base = AnalysisDesign if protocol.parent else Design
    hooks = legal_hooks()
    for path, tree in trees.items():
        if path.parent != protocol.folder:
            continue
        if path.stem not in {*hooks, *used} and (meant := _nearest(path.stem, hooks)):
            yield f"{shown(path)}: nothing imports this file. Did you mean {meant}.py?"
        for name in public_names(names_in(path, protocol.package()).definitions):
            if name not in used and (advice := _advice(path.stem, name)):
                yield f"{shown(path)}: nothing uses '{name}'. {advice}"
        for line, name in _plain_methods(tree, protocol.design()):
            if name not in used and not hasattr(base, name) and (advice := _as_method(name, base)):
                yield f"{shown(path)}, line {line}: nothing calls the method '{name}'. {advice}"


def _advice(file: str, name: str) -> str | None:
    """Return what was probably meant by a top-level name, unless it is a hook where it stands."""
    hooks = legal_hooks()
    if name in hooks.get(file, ()) or name in ("Study", "Analysis"):
        return None
    if meant := _nearest(name, hooks.get(file, ())):
        return f"Did you mean '{meant}'?"
    for home, names in hooks.items():
        if file not in ("figures", "tables") and (meant := _nearest(name, names)):
            return f"The hook '{meant}' belongs in {home}.py."
    return None


def _as_method(name: str, base: type) -> str | None:
    own = (kind for kind in base.__mro__ if kind.__module__.startswith("mirrorlab."))
    methods = [n for kind in own for n, value in vars(kind).items() if inspect.isfunction(value)]
    if meant := _nearest(name, public_names(methods)):
        return f"Did you mean '{meant}'?"
    return _advice("design", name)


def _plain_methods(tree: ast.Module, design: type) -> Iterator[tuple[int, str]]:
    """Yield the line and name of the design's methods. A decorator may use one, so not those."""
    classes = {kind.__name__ for kind in design.__mro__}
    for node in tree.body:
        if isinstance(node, ast.ClassDef) and node.name in classes:
            for item in node.body:
                match item:
                    case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                        if not item.decorator_list and not name.startswith("_"):
                            yield item.lineno, name


def _words_used(tree: ast.Module) -> Iterator[str]:
    """Yield every name that is read or imported, and every text that could name a function."""
    for node in ast.walk(tree):
        match node:
            case ast.Name(word, ast.Load()) | ast.Attribute(attr=word):
                yield word
            case ast.alias(str(dotted)) | ast.ImportFrom(str(dotted)):
                yield from dotted.split(".")
            case ast.FunctionDef("figure_names" | "table_names"):
                texts = (one.value for one in ast.walk(node) if isinstance(one, ast.Constant))
                yield from (str(text).partition("-")[0] for text in texts)


def _nearest(name: str, known: Iterable[str]) -> str | None:
    by_letters = {one.lower(): one for one in known}
    near = difflib.get_close_matches(name.lower(), by_letters, n=1, cutoff=_NEARLY)
    return by_letters[near[0]] if near else None


def public_names(names: Iterable[str]) -> list[str]:
    return [name for name in names if not name.startswith("_")]


def try_hooks(protocol: Protocol) -> None:
    """Import every file of a project's own protocol, and check the arguments that hooks take."""
    if protocol.is_bundled:
        return
    for file, names in legal_hooks().items():
        for name in names:
            with locating_faults(protocol):
                own = protocol.defines(file, name) and getattr(protocol.module(file), name)
            is_written_here = getattr(own, "__module__", "").startswith(protocol.package())
            takes_others = protocol.parent or file == "figures"  # as a figure may take its PART
            if inspect.isfunction(own) and is_written_here and not takes_others:
                _check_arguments(protocol.path(file), own, getattr(DEFAULT.module(file), name))


def _check_arguments(path: Path, own: Any, default: Any) -> None:
    wanted = list(inspect.signature(default).parameters)
    try:
        inspect.signature(own).bind(*wanted)
    except TypeError:
        text = f"{default.__name__} is called with ({', '.join(wanted)})."
        raise UserError(f"{shown(path)}: {text} Give it those arguments.") from None


@contextmanager
def locating_faults(protocol: Protocol) -> Iterator[None]:
    """Turn a fault in a project's own protocol into a message with its file and line."""
    try:
        yield
    except UserError:
        raise
    except Exception as error:
        top = (protocol.parent or protocol).folder
        frames = traceback.extract_tb(error.__traceback__)
        places = [(one.filename, one.lineno) for one in frames]
        if isinstance(error, SyntaxError):
            places.append((str(error.filename), error.lineno))
        own = [(Path(file), line) for file, line in places if Path(file).is_relative_to(top)]
        if protocol.is_bundled or not own:
            raise
        file, line = own[-1]
        raise UserError(f"{shown(file)}, line {line}: {type(error).__name__}: {error}") from None
