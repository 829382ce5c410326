"""Which of the project's files import which. It goes by a scan of their bytes, since most are never parsed."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

_NEVER_LOCAL = sys.stdlib_module_names | {"torch", "numpy"}
_INSTALLED = {"site-packages", "dist-packages"}
_PROJECT_MARKS = (".git", "pyproject.toml", "setup.py")
_MAX_NEIGHBOURS = 3000
_MAX_SCANNED_BYTES = 20_000_000
_IMPORT = re.compile(rb"import[ \t]+(\([^)]*|(?:[\w.,* \t]|\\\r?\n)+)")
_COMMENT = re.compile(rb"#[^\r\n\\]*")  # in a notebook's JSON, a backslash may end the line
_FROM = re.compile(rb"from[ \t]+(\.*)([\w.]*)[ \t]+$")
_DOCSTRING = re.compile(rb"(\"{3}|'{3}).*?\1", re.S)
_SHORT_DOCSTRING = re.compile(rb""":[ \t]*\r?\n\s*(["'])[^\r\n"']*\1(?=[ \t]*\r?\n)""")
_TO_A_GPU = re.compile(rb"""[."']cuda|["']mps|--device|torch\.device|[aA]ccelerat|lightning|Trainer|device_map""")
_RUNS_A_PICKLE = re.compile(rb"\b(\w+) *= *torch\.load\((?=.*?\b\1(?:\.eval|\.cuda)?\()", re.S)
_TOP_LEVEL_WORK = re.compile(rb"^(?:for .* in .*:|while .*:|[\w.]+\(.*\)\s*\Z)", re.M)
_NAME = re.compile(r"([\w.]+)(?:\s+as\s+\w+)?")
# The text that a name starts with, and whether that is all of it. A notebook's JSON escapes its quotes.
_BY_NAME = re.compile(rb"""(?:import_module|__import__)\(\s*(?:f?\\?["']([\w.]*)(\\?["']\s*[,)])?)?""")


@dataclass(frozen=True)
class Scan:
    imports: tuple[tuple[int, str, tuple[str, ...]], ...] = ()  # level, module, and the names taken from it
    has_main: bool = False
    extends_path: bool = False
    sets_defaults: bool = False  # torch's default dtype or device
    sets_default_device: bool = False
    trains: bool = False
    trains_as_it_is_read: bool = False  # it also has a loop at its top level, or ends in a call there
    runs_a_pickle: bool = False  # it loads a whole model, which needs no import of the model's class
    size: int = 0
    computed: tuple[str, ...] = ()  # how each module name starts that it works out as it runs


def _scan(data: bytes) -> Scan:
    imports: list[tuple[int, str, tuple[str, ...]]] = []
    data = _COMMENT.sub(b"", data)
    for found in _IMPORT.finditer(data):
        names = tuple(_NAME.findall(found[1].decode(errors="replace")))
        line = data[max(found.start() - 200, 0) : found.start()].rpartition(b"\n")[2]
        if source := _FROM.search(line):
            imports.append((len(source[1]), source[2].decode(), names))
        elif not line.strip() or line.rstrip().endswith((b";", b":", b'"', b"\\n", b"\r")):
            imports += [(0, name, ()) for name in names]
    computed = []
    for start, is_whole in _BY_NAME.findall(data) if b"import_module(" in data or b"__import__(" in data else ():
        module = start.decode().lstrip(".")
        if is_whole:
            imports.append((len(start) - len(module), module, ()))
        else:
            computed.append(module)
    return Scan(
        tuple(imports),
        has_main=b"__main__" in data,
        extends_path=b"sys.path" in data,
        sets_defaults=b"set_default_" in data,
        sets_default_device=b"set_default_device" in data or b"set_default_tensor_type" in data,
        trains=b"backward(" in data,
        trains_as_it_is_read=b"backward(" in data and _TOP_LEVEL_WORK.search(data) is not None,
        runs_a_pickle=b"torch.load(" in data and _RUNS_A_PICKLE.search(data) is not None,
        size=len(data),
        computed=tuple(computed),
    )


class ImportGraph:
    def __init__(self, cwd: Path, unsaved: Mapping[Path, str]) -> None:
        self.cwd, self._unsaved = cwd, unsaved
        # Each is asked many times about the same few folders.
        self.scan, self.member, self.imports = cache(self._scan), cache(self._member), cache(self._imports)
        self.may_define, self._recent_bytes = cache(self._may_define), lru_cache(256)(self._bytes_of)
        self.resolve, self.possible_loaders = cache(self._resolve), cache(self._possible_loaders)
        self.importers, self._by_imported_name = cache(self._importers), cache(self._index_imports)
        self._root_above = cache(self._find_root)
        self._stems_in, self._package_root = cache(self._stems), cache(_package_root)
        self._search_path, self._files_under = cache(self._folders_searched), cache(_files_under)

    def _bytes_of(self, path: Path) -> bytes:
        if path in self._unsaved:
            return self._unsaved[path].encode(errors="replace")
        try:
            if not path.is_file():
                return b""
            with path.open("rb") as file:
                return file.read(_MAX_SCANNED_BYTES)
        except OSError:
            return b""

    def _scan(self, path: Path) -> Scan:
        return _scan(self._bytes_of(path))

    def _may_define(self, path: Path, name: str) -> bool:
        """Whether `from path import *` could give this name."""
        data = self._recent_bytes(path)
        return not name.isascii() or name.encode() in data or b"import *" in data

    def _member(self, folder: Path, name: str) -> Path | None:
        """The module or package `name` in `folder`: a file, or a folder that has no __init__.py."""
        if name not in self._stems_in(folder):
            return None
        files = (folder / name / "__init__.py", folder / f"{name}.py")
        found = next((file for file in files if file in self._unsaved or os.path.isfile(file)), None)
        is_namespace = found is None and os.path.isdir(folder / name) and any((folder / name).glob("*.py"))
        return folder / name if is_namespace else found

    def _stems(self, folder: Path) -> set[str]:
        """The names that could be a module or package in `folder`, saved or not."""
        names = [path.relative_to(folder).parts[0] for path in self._unsaved if folder in path.parents]
        with suppress(OSError):
            names += os.listdir(folder)
        return {name.removesuffix(".py") for name in names}

    def submodule(self, package: Path, name: str) -> Path | None:
        if package.name == "__init__.py":
            return self.member(package.parent, name)
        return None if package.suffix == ".py" else self.member(package, name)

    def _resolve(self, importer: Path, module: str, level: int = 0, script: Path | None = None) -> Path | None:
        """The project's file that an import names, or None for a library."""
        parts = [part for part in module.split(".") if part]
        if level:
            if level > len(importer.parents):
                return None
            folder = importer.parents[level - 1]
            starts: list[Path | None] = [self.member(folder.parent, folder.name) or folder]
        elif not parts or parts[0] in _NEVER_LOCAL:
            return None
        else:
            top = parts.pop(0)
            folders = self._search_path(importer, script or importer)
            starts = [self.member(folder, top) for folder in folders]
            # A folder that holds only folders is a package too, but too often just shares a library's name.
            starts += [folder / top for folder in folders if parts and top in self._stems_in(folder)]
        for start in starts:
            found: Path | None = start
            for part in parts:
                found = found and self.submodule(found, part)
            # A script may share a library's name, but a package does import its own modules by its own.
            if found is not None and (level or found != importer or found.name == "__init__.py"):
                return found
        return None

    def _folders_searched(self, importer: Path, script: Path) -> list[Path]:
        folders = [self._package_root(script.parent), script.parent, self._package_root(importer.parent)]
        if self.cwd in script.parents:
            folders.append(self.cwd)
        if self.scan(script).extends_path:
            folders += [*script.parents[1:3], script.parent / "src"]
        return [folder for folder in dict.fromkeys(folders) if _INSTALLED.isdisjoint(folder.parts)]

    def _imports(self, path: Path) -> set[Path]:
        """The project's files that `path` imports directly."""
        found: set[Path | None] = set()
        for level, module, names in self.scan(path).imports:
            if (base := self.resolve(path, module, level)) is not None:
                found.update([base, *(self.submodule(base, name) for name in names)])
        return {file for file in found if file is not None and file.suffix == ".py" and file != path}

    def packages_used(self, path: Path) -> frozenset[Path]:
        """The folders of the project's top-level packages that `path` imports from."""
        roots = ((file, self._package_root(file.parent)) for file in self.imports(path))
        return frozenset(root / file.relative_to(root).parts[0] for file, root in roots if root != file.parent)

    def _importers(self, path: Path) -> list[Path]:
        if path.suffix != ".py":
            return []
        name = path.parent.name if path.name == "__init__.py" else path.stem
        return [
            other for other in self._by_imported_name(self._root(path)).get(name, ()) if path in self.imports(other)
        ]

    def _index_imports(self, root: Path) -> dict[str, list[Path]]:
        index: dict[str, list[Path]] = {}
        for file in self._files_under(root):
            for name in {name for _, module, names in self.scan(file).imports for name in (*module.split("."), *names)}:
                index.setdefault(name, []).append(file)
        return index

    def _possible_loaders(self, path: Path) -> list[Path]:
        """The files that load modules by a computed name, which may be that of `path`."""

        def may_name(loader: Path, start: str) -> bool:
            package, _, stem = start.rpartition(".")
            found = self.resolve(loader, package) if package else loader.parent
            folder = found.parent if found is not None and found.name == "__init__.py" else found
            return folder == path.parent and path.stem.startswith(stem)

        others = (other for other in self._files_under(self._root(path)) if other != path)
        return [other for other in others if any(may_name(other, start) for start in self.scan(other).computed)]

    def scripts_using(self, path: Path) -> list[Path]:
        """The files that import `path`, however indirectly, and that are scripts or are imported by nothing."""
        queue, seen, scripts = [path], {path}, []
        for current in queue:
            importers = self.importers(current)
            if current != path and (not importers or self.scan(current).has_main):
                scripts.append(current)
            queue += [other for other in importers if other not in seen]
            seen.update(importers)
        return scripts

    def unpicklers_beside(self, path: Path) -> list[Path]:
        """The other files of its folder that run a pickled model, whose class may be in `path`."""
        beside = (other for other in self._files_under(self._root(path)) if other.parent == path.parent)
        return [other for other in beside if other != path and self.scan(other).runs_a_pickle]

    def has_default_device(self, path: Path) -> bool:
        """Whether any file of its project sets one."""
        return any(self.scan(other).sets_default_device for other in self._project_files(path))

    def trains_on_the_cpu_alone(self, path: Path) -> bool:
        """Whether its project trains, and no file of it has a way to a GPU."""
        trains = False
        for other in self._project_files(path):
            code = _COMMENT.sub(b"", _DOCSTRING.sub(b"", self._recent_bytes(other)))
            if _TO_A_GPU.search(_SHORT_DOCSTRING.sub(b"", code)):
                return False
            trains |= b"backward(" in code
        return trains

    def _project_files(self, path: Path) -> list[Path]:
        return [*self._files_under(self._root(path)), *self._distant_users(path)]

    def _distant_users(self, path: Path) -> list[Path]:
        """The files of its repository that import from a folder above it. The rest may be unrelated projects."""
        if (root := next(filter(_is_marked, path.parents), None)) is None:
            return []
        index = self._by_imported_name(root)
        return [other for folder in path.parent.relative_to(root).parts for other in index.get(folder, ())]

    def _root(self, path: Path) -> Path:
        return self._root_above(self._package_root(path.parent))

    def _find_root(self, home: Path) -> Path:
        for folder in (home, *home.parents[:2]):
            if folder == self.cwd or _is_marked(folder):
                return folder
        return home


def _is_marked(folder: Path) -> bool:
    return any(os.path.exists(folder / mark) for mark in _PROJECT_MARKS)


def _package_root(folder: Path) -> Path:
    while os.path.isfile(folder / "__init__.py") and folder.parent != folder:
        folder = folder.parent
    return folder


def _files_under(root: Path) -> list[Path]:
    """Scripts and notebooks, nearest first, up to a limit: the root may be a home folder."""
    folders, files = [root], list[Path]()
    for visited, folder in enumerate(folders):
        if visited + len(files) > _MAX_NEIGHBOURS:
            break
        for entry in _entries(folder, is_root=folder == root):
            if entry.name.endswith((".py", ".ipynb")):
                files.append(Path(entry.path))
            elif entry.is_dir(follow_symlinks=False):
                folders.append(Path(entry.path))
    return files


def _entries(folder: Path, *, is_root: bool) -> Iterator[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
    except OSError:
        return
    if is_root or not any(entry.name in ("pyvenv.cfg", "conda-meta") for entry in entries):
        yield from (entry for entry in entries if not entry.name.startswith(".") and entry.name not in _INSTALLED)
