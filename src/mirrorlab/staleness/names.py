"""What a Python file defines, and which names each definition uses. The file is read, not run."""

import ast
from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from mirrorlab.config.files import shown
from mirrorlab.errors import UserError

HOOK = "<hook>"
"""`protocol.hook("scoring", "cases")` counts as a use of `<hook>.scoring.cases`."""
COMPUTED = "<computed>"
"""Stands for the name of a hook that is not written out, such as a figure's."""


@dataclass
class Names:
    """A use is a dotted name as it is written, such as `style.wrap`."""

    definitions: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """What each function, class and constant uses."""
    on_import: set[str] = field(default_factory=set)
    """What the other statements use."""
    imports: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """The full names that each imported name stands for. `*` has the modules of star imports."""
    texts: set[str] = field(default_factory=set)
    """Its string constants, some of which may name files."""

    def binds(self, name: str) -> bool:
        return name in self.definitions or name in self.imports


def parse(path: Path, source: bytes | None = None) -> ast.Module:
    try:
        return ast.parse(path.read_bytes() if source is None else source, str(path))
    except SyntaxError as error:
        raise UserError(f"{shown(path)}, line {error.lineno}: {error.msg}.") from None


def names_in(path: Path, package: str) -> Names:
    """Return the names of a file. `package` is where its relative imports start."""
    return _names_in(path, package, path.read_bytes())


@lru_cache(1000)
def _names_in(path: Path, package: str, source: bytes) -> Names:
    names = Names()
    tree = parse(path, source)
    if not package.startswith("mirrorlab"):  # the package's own name no file of a project
        constants = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
        names.texts = {value for value in constants if isinstance(value, str)}
    for statement in _unconditional(tree.body):
        used = _uses(statement, package, names.imports)
        if not (defined := _defined(statement)):
            names.on_import |= used
        for name in defined:
            names.definitions[name] |= used
    return names


def _unconditional(statements: list[ast.stmt]) -> list[ast.AST]:
    """Return the statements with every `if` replaced by its test and both of its branches."""
    flat: list[ast.AST] = []
    for statement in statements:
        if isinstance(statement, ast.If):
            flat += [statement.test, *_unconditional([*statement.body, *statement.orelse])]
        else:
            flat.append(statement)
    return flat


def _defined(statement: ast.AST) -> list[str]:
    match statement:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            return [name]
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return [name]
        case ast.Assign([ast.Tuple(targets)]):
            return [target.id for target in targets if isinstance(target, ast.Name)]
    return []


def _uses(statement: ast.AST, package: str, imports: dict[str, set[str]]) -> set[str]:
    """Return the names that a statement uses. What it imports is added to `imports`."""
    used, nodes = set(), [statement]
    while nodes:
        node = nodes.pop()
        if isinstance(node, ast.Constant):
            continue
        if dotted := _dotted(node):
            used.add(dotted)
            continue
        if isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                imports[alias.asname or top].add(alias.name if alias.asname else top)
        elif isinstance(node, ast.ImportFrom):
            module = _absolute(node, package)
            for alias in node.names:
                full = module if alias.name == "*" else f"{module}.{alias.name}"
                imports[alias.asname or alias.name].add(full)
        elif isinstance(node, ast.Call):
            used.update(_hooks(node))
        nodes.extend(ast.iter_child_nodes(node))
    return used


def _dotted(node: ast.AST) -> str | None:
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, ast.Attribute) and (owner := _dotted(node.value)):
        return f"{owner}.{node.attr}"
    return None


def _absolute(node: ast.ImportFrom, package: str) -> str:
    if not node.level:
        return str(node.module)
    base = package.rsplit(".", node.level - 1)[0]
    return f"{base}.{node.module}" if node.module else base


def _hooks(call: ast.Call) -> list[str]:
    match call:
        case ast.Call(ast.Attribute(attr="hook"), [ast.Constant(str(file)), name]):
            written = name.value if isinstance(name, ast.Constant) else COMPUTED
            return [f"{HOOK}.{file}.{written!s}"]
    return []
