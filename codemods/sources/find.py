"""Find the scripts and notebooks in a folder."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from .errors import SourceError

SUFFIXES = (".py", ".ipynb")
_SKIPPED_FOLDERS = frozenset(
    {".git", ".hg", ".svn", ".ipynb_checkpoints", ".history", ".tox", ".nox", ".eggs", ".venv"}
    | {"__pycache__", "__pypackages__", "__MACOSX", "node_modules", "site-packages", "dist-packages"}
)
_ENVIRONMENT_MARKERS = ("pyvenv.cfg", "conda-meta")
_ENTRY, _FOLDER = "\0", "\0folder"


class Patterns:
    """Patterns in the syntax of `.gitignore`, relative to a folder."""

    def __init__(self, root: Path, lines: Iterable[str]) -> None:
        from pathspec import GitIgnoreSpec

        self._prefix = os.path.join(root, "")
        self._spec = GitIgnoreSpec.from_lines(lines)

    def decide(self, path: Path, *, is_folder: bool = False) -> bool | None:
        """True if the path matches, False if a `!pattern` takes it back, None if nothing mentions it."""
        if not str(path).startswith(self._prefix):
            return None
        return self._spec.check_file(str(path)[len(self._prefix) :] + ("/" if is_folder else "")).include


def _of_the_entry_alone(line: str) -> str:
    """Git holds a pattern against each entry as it walks down. pathspec also holds it against the folders above.

    So both the pattern and the path are given a last part that no real name has, which also tells files from folders.
    """
    negation, pattern = re.findall(r"(?s)\A(!?)(.*?(?:\\ )?) *\Z", line)[0]
    body = pattern.removesuffix("/")
    if not body or line.startswith("#"):
        return ""
    body = re.sub(r"(?:^|(?<=/))\*\*$", "**/*", body) if "/" in body or body == "**" else f"**/{body}"
    return f"{negation}{body}/{_FOLDER if pattern.endswith('/') else _ENTRY + '*'}"


def _git_patterns(root: Path, file: Path) -> tuple[Patterns, ...]:
    try:
        lines = file.read_text(encoding="utf-8-sig", errors="surrogateescape").splitlines()
    except OSError:
        return ()
    valid = []
    for line in map(_of_the_entry_alone, lines):
        with suppress(ValueError):  # git passes over a malformed pattern too
            Patterns(root, [line])
            valid.append(line)
    return (Patterns(root, valid),)


def _is_git_ignored(path: Path, patterns: tuple[Patterns, ...], *, is_folder: bool) -> bool:
    decisions = (nearest.decide(path / (_FOLDER if is_folder else _ENTRY)) for nearest in reversed(patterns))
    return next((decision for decision in decisions if decision is not None), False)


def repository_of(folder: Path) -> Path | None:
    """The top of the git checkout that holds this folder."""
    return next((above for above in (folder, *folder.parents) if os.path.exists(above / ".git")), None)


def _inherited_patterns(folder: Path) -> tuple[Patterns, ...]:
    """What the folders above say, up to the root of the repository."""
    lineage, root = [folder, *folder.parents], repository_of(folder)
    if root is None:
        return ()
    patterns = _git_patterns(root, root / ".git" / "info" / "exclude")
    for above in reversed(lineage[1 : lineage.index(root) + 1]):
        patterns += _git_patterns(above, above / ".gitignore")
    # A folder that is asked for by name is searched even if it is ignored.
    return () if _is_git_ignored(folder, patterns, is_folder=True) else patterns


def _is_skipped(folder: Path) -> bool:
    return folder.name in _SKIPPED_FOLDERS or any(os.path.exists(folder / name) for name in _ENVIRONMENT_MARKERS)


def find_files(folder: Path, is_excluded: Callable[[Path, bool], bool]) -> Iterator[Path | SourceError]:
    """The files under an absolute path, and an error for each folder that cannot be listed.

    `is_excluded` is given a path and whether it is a folder. Links to folders are not followed.
    """
    pending = [(folder, _inherited_patterns(folder))]
    while pending:
        current, patterns = pending.pop()
        try:
            with os.scandir(current) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError as error:
            yield SourceError(current, f"cannot be listed: {error.strerror}")
            continue
        patterns += _git_patterns(current, current / ".gitignore")
        below = []
        for entry in entries:
            is_folder = entry.is_dir(follow_symlinks=False)
            # `._train.py` is the metadata that macOS leaves beside `train.py` in archives.
            is_source = entry.name.endswith(SUFFIXES) and not entry.name.startswith("._") and os.path.isfile(entry)
            if not (is_folder or is_source):
                continue
            path = current / entry.name
            if _is_git_ignored(path, patterns, is_folder=is_folder) or is_excluded(path, is_folder):
                continue
            if not is_folder:
                yield path
            elif not _is_skipped(path):
                below.append((path, patterns))
        pending += reversed(below)


def find_module(name: str) -> Path:
    """The file that `python -m name` runs, among the user's own."""
    roots = [".", *filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep)), "src"]
    if all(part.isidentifier() for part in name.replace("-", "_").split(".")):
        for root in roots:
            stem = os.path.abspath(os.path.join(root, *name.split(".")))
            for file in (os.path.join(stem, "__main__.py"), f"{stem}.py"):
                if os.path.isfile(file):
                    return Path(file)
    raise SourceError(Path(name).absolute(), "no such module in this folder, in src/ or on PYTHONPATH")
