"""Which code a function rests on, found by following the names that it uses.

Following whole modules would not do: through `mirrorlab.protocol`, every stage would then rest on
everything. A file that a name leads to counts whole, as do the data files beside it.
"""

import importlib.util
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from mirrorlab.digest import digest
from mirrorlab.staleness.libraries import installed_libraries
from mirrorlab.staleness.memo import looked_for
from mirrorlab.staleness.names import COMPUTED, HOOK, Names, names_in
from mirrorlab.staleness.stamps import file_digest

_OURS = "mirrorlab"


@dataclass(frozen=True)
class Reach:
    """All that some names lead to."""

    files: frozenset[Path]
    libraries: frozenset[str]
    """By the name that is imported."""
    hook_modules: frozenset[str]
    """The protocol's files that hooks are taken from, by their modules' names."""
    texts: frozenset[str]
    """The string constants in a user's files among them."""


@dataclass(frozen=True)
class _Step:
    """What one full name leads to at once."""

    files: tuple[Path, ...] = ()
    further: tuple[str, ...] = ()
    library: str | None = None
    texts: Collection[str] = ()


class Code:
    """The source as it is now. Each file is read once."""

    def __init__(self) -> None:
        self._libraries = installed_libraries()
        self._step = cache(self._find_step)
        self._locate = cache(self._find_module)
        self._names = cache(self._read_names)
        self._data_files = cache(_data_files)
        self._file_digest = cache(file_digest)

    def digest(self, reach: Reach) -> str:
        """Return a digest of the files' contents and the libraries' versions, wherever they lie."""
        files = sorted(f"{path.name} {self._file_digest(path)}" for path in reach.files)
        return digest([files, self._libraries.versions(reach.libraries)])

    def reach(
        self,
        names: Iterable[str],
        protocol: Sequence[str] = (),
        hook: str = "",
        but: tuple[str, ...] = (),
    ) -> Reach:
        """Follow full names, such as `mirrorlab.stages.score.score`.

        `protocol` has the packages in which hooks are looked up, in order. `hook` stands in for a
        hook's name that is computed; without it, every function of that hook's file is followed.
        Names that start with one of `but` are not followed.
        """
        files, libraries, modules = set[Path](), set[str](), set[str]()
        texts, seen, waiting = set[str](), set[str](), list(names)
        while waiting:
            if (name := waiting.pop()) in seen or name.startswith(but):
                continue
            seen.add(name)
            if name.startswith(HOOK):
                _, file, function = name.split(".")
                wanted = hook if function == COMPUTED else function
                for module in self._hook_modules(protocol, file, wanted):
                    modules.add(module)
                    waiting.append(f"{module}.{wanted}" if wanted else module)
                continue
            step = self._step(name)
            files.update(step.files)
            texts.update(step.texts)
            waiting.extend(step.further)
            if step.library:
                libraries.add(step.library)
        return Reach(frozenset(files), frozenset(libraries), frozenset(modules), frozenset(texts))

    def _hook_modules(self, packages: Sequence[str], file: str, hook: str) -> Iterator[str]:
        for module in (f"{package}.{file}" for package in packages):
            if self._locate(module):
                yield module
                if self._names(module).binds(hook):
                    return

    def _find_step(self, full_name: str) -> _Step:
        module, *rest = full_name.split(".")
        if not self._locate(module):
            return _Step(library=module)
        while rest and self._locate(f"{module}.{rest[0]}"):
            module = f"{module}.{rest.pop(0)}"
        path, names = self._locate(module), self._names(module)
        assert path
        used = set(names.on_import)
        # A user's file counts with all that it names: it may register or patch things on import.
        if not rest or module.partition(".")[0] != _OURS:
            used.update(names.definitions, names.imports)
            further = [*names.imports.get("*", ())] if not rest else []
        else:
            further = []
        if rest:
            used.update(names.definitions.get(rest[0], ()))
            further += _imported(names, ".".join(rest))
        for name in used:
            first = name.partition(".")[0]
            if first == HOOK:
                further.append(name)
            elif first in names.definitions:
                further.append(f"{module}.{first}")
            further += _imported(names, name)
        files = (path, *self._data_files(path.parent)) if "." in module else (path,)
        return _Step(tuple(filter(Path.is_file, files)), tuple(further), texts=names.texts)

    def _find_module(self, module: str) -> Path | None:
        """Return a module's file, or None for an installed library or a name that is no module."""
        package, _, name = module.rpartition(".")
        if not package:
            return self._find_top(name)
        parent = self._locate(package)
        if parent is None or parent.name != "__init__.py":
            return None
        looked_for(parent.parent)
        if (file := parent.with_name(f"{name}.py")).is_file():
            return file
        return folder / "__init__.py" if (folder := parent.with_name(name)).is_dir() else None

    def _find_top(self, name: str) -> Path | None:
        if name in sys.stdlib_module_names or not (spec := importlib.util.find_spec(name)):
            return None
        folders = list(spec.submodule_search_locations or [])
        path = Path(folders[0], "__init__.py") if folders else Path(str(spec.origin))
        installed = {"site-packages", "dist-packages"} & set(path.parts)
        return path if path.suffix == ".py" and (name == _OURS or not installed) else None

    def _read_names(self, module: str) -> Names:
        path = self._locate(module)
        if not path or not path.is_file():  # a folder without an __init__.py
            return Names()
        package = module if path.name == "__init__.py" else module.rpartition(".")[0]
        return names_in(path, package)


def _imported(names: Names, used: str) -> list[str]:
    """Return the full names that a dotted name may stand for, through the file's imports."""
    first, dot, rest = used.partition(".")
    if first == "*":
        return []
    if first in names.imports:
        return [f"{target}{dot}{rest}" for target in names.imports[first]]
    return [f"{module}.{used}" for module in names.imports.get("*", ())]


def _data_files(folder: Path) -> list[Path]:
    """Return the files in a folder that are no code, and those of its folders that hold no code."""
    files = []
    for path in folder.iterdir():
        if path.name.startswith((".", "#")) or path.name.endswith(("~", ".py", "__pycache__")):
            continue
        if path.is_file():
            files.append(path)
        elif path.is_dir() and not any(path.rglob("*.py")):
            files += _data_files(path)
    return files
