"""Importing a package's names only when they are used."""

import ast
import importlib
import inspect
import pkgutil
import sys
from collections.abc import Callable
from typing import Any


def lazy_exports(package: str) -> tuple[Callable[[str], Any], list[str]]:
    """Return `__getattr__` and `__all__` for the names that a package imports under TYPE_CHECKING.

    So the names are listed once, for type checkers, editors and Python alike.
    """
    tree = ast.parse(inspect.getsource(sys.modules[package]))
    [block] = [node for node in tree.body if isinstance(node, ast.If)]
    homes = {
        alias.name: str(node.module)
        for node in block.body
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
    }

    def load(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module '{package}' has no attribute '{name}'")
        home = importlib.import_module(homes[name])
        if hasattr(home, name):
            return getattr(home, name)
        return pkgutil.resolve_name(f"{homes[name]}.{name}")  # a submodule

    return load, sorted(homes)
