"""The newest and the oldest version of each library that a project's own files allow."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..rulebook.declaration import Release
from ..smoke.probe.libraries import DISTRIBUTIONS

LIBRARY_BY_NAME = {name: library for library, names in DISTRIBUTIONS.items() for name in (library.lower(), *names)}
_FILES = (
    "requirements.txt", "*env*.yml", "*env*.yaml", "*conda*.yml", "*conda*.yaml", "pyproject.toml", "setup.cfg",
    "setup.py", "Pipfile", "*requir*.txt", "*requirements*.y*ml", "requirements/*.txt",
    "env*/*.y*ml",
)  # fmt: skip
# `torch==1.7.1` or `torch>=1.4,<1.8` at the start of a line, an item or a string; conda writes `pytorch=1.7.1`.
_REQUIREMENT = re.compile(
    r"""(?:^\s*(?:-\s+)?(?:[\w-]+::)?|["'])([\w-]+)(?:\[[\w, .-]+\])?\s*((?:[<>=~!]=?\s*\d[\w.*+]*,? *)+)""", re.M
)
# Poetry and Pipenv write `torch = "^1.8.1"` or `torch = {version = "==1.8.1"}` in a table of their own.
_TABLE = re.compile(r"^\[(?:tool\.poetry\.(?:[\w.-]+[.-])?dependencies|packages)](?:.*\n(?!\[))*.*", re.M)
_ENTRY = re.compile(r"""^([\w-]+) *= *(?:{.*?version *= *)?["']([\^~<>=]* *\d[^"']*)""", re.M)
_PIPENV_PYTHON = re.compile(r"""^\[requires]\s+python_(?:full_)?version *= *["'](\d\.[\d.]+)""", re.M)
_WHEEL = re.compile(r"/(\w+)-(\d+\.[\d.]+)[^/\s]*\.whl")
_CONDA = re.compile(r"^channels:(?s:.*)^dependencies:", re.M)
_READMES = ("README*", "Readme*", "ReadMe*", "readme*", "INSTALL*")
_SCRIPTS = ("Dockerfile*", "docker/Dockerfile*", "Makefile", "*.sh")
_IN_PARTS = ("*/requirements*.txt", "*/pyproject.toml", "*/Dockerfile*")
_INSTALL = re.compile(r"\b(?:pip3?|conda|mamba) +(?:install|create)\b(?:.*\\\r?\n)*.*")
_BASE_IMAGE = re.compile(r"^FROM +(?:\S+/)?pytorch/pytorch:(\d+\.[\d.]+)", re.M)
_ARGUMENT = re.compile(r"""[\s"']([\w-]+)(?:\[[\w,.-]+\])?((?:[<>=~!]=?\d[\w.*+]*,?)+)""")
_LISTED = re.compile(
    r"(?:^\d+\.|^|;|<li>)[ *+`[-]*([\w-]+)(?: *==? *| +\(?)(\d+\.[\d.]+x?)(?:\+\w+)?(?:]\(\S*)?[) `\r]*(?=;|$|</li>)",
    re.M,
)
# "Tested with [PyTorch](link) (1.7.1) and Python 3.8", but not "Python 3.8+" or "3.8 or later".
_NO_BOUND = r"(?!\.?[\dx]|\)? *[+/]|(?:[^.\n]|\.\d){0,40} (?:or|and) (?:later|newer|higher|above|up|greater)\b)"
_VERSION_OF_IT = r"(?: +(?:\([a-z ]{0,30})?[Vv]ersion)?"
_MENTIONED = re.compile(
    r"\b([A-Za-z][\w-]*)[*`]*" + _VERSION_OF_IT + r"(?::? +\(?|\(| +== +)v?(\d+\.\d+(?:\.\d+)?)" + _NO_BOUND
)
_MAJOR_PYTHON = re.compile(r"\b[Pp]ython ?([23])(?![\w/-]|\.py)")
_INSTALLED_FROM = re.compile(r" (?:-r|-f|--file) +(?:\./)?((?:[\w-]+/)+[\w.-]+\.(?:txt|ya?ml))")
_LINK = re.compile(r"\[([^][]*)]\([^()]*\)")
_BOUND = re.compile(r"(?<![>!])([<=~]=?)\s*(\d[\d.*]*)")
_FLOOR = re.compile(r">=?\s*(\d[\d.]*)")
_BOUND_BY_PYTHON = ("numpy", "pandas", "scipy", "sklearn", "PIL", "torch", "pytorch_lightning", "transformers")
_LAST_FOR_PYTHON = {
    python: dict(zip(_BOUND_BY_PYTHON, versions.split(), strict=False))
    for python, versions in {
        "2.7": "1.16.* 0.24.* 1.2.* 0.20.* 6.2.* 1.5.*",
        "3.6": "1.19.* 1.1.* 1.5.* 0.24.* 8.4.* 1.10.* 1.5.* 4.18.*",
        "3.7": "1.21.* 1.3.* 1.7.* 1.0.* 9.5.* 1.13.* 1.9.* 4.30.*",
        "3.8": "1.24.* 2.0.* 1.10.* 1.3.* 10.4.* 2.4.* 2.4.* 4.46.*",
        "3.9": "2.0.* 2.3.* 1.13.* 1.6.* 11.3.* 2.8.*",
        "3.10": "2.2.* 2.3.* 1.15.* 1.7.*",
    }.items()
}
"""The last releases that can be installed on a pinned Python."""
_LAST_PYTHON_FOR_TORCH = {
    **dict.fromkeys(("0.3", "0.4", "1.0", "1.1", "1.2", "1.3"), "3.7"),
    **dict.fromkeys(("1.4", "1.5", "1.6"), "3.8"),
    **dict.fromkeys(("1.7", "1.8", "1.9", "1.10"), "3.9"),
}
_LAST_BEFORE = {
    Release("scipy", "1.8"): ("numpy", "1.22.*"),
    Release("scipy", "1.13"): ("numpy", "1.26.*"),
    Release("torch", "1.11"): ("pytorch_lightning", "1.9.*"),
    Release("torch", "2.3"): ("numpy", "1.26.*"),
    Release("pandas", "2.2.2"): ("numpy", "1.26.*"),
    Release("sklearn", "1.4.2"): ("numpy", "1.26.*"),
}
"""The newest of another library that a library works with before one of its releases."""
_NAMESAKES = {"sklearn": "0.0", "yaml": "0."}
"""Versions that belong to another package of that name: PyPI's placeholder, and conda's C library."""


class FolderPins(NamedTuple):
    declared: dict[str, str]
    in_instructions: dict[str, str]
    floors: dict[str, str]


class Pins(NamedTuple):
    newest: dict[str, str]
    oldest: dict[str, str]


def _newest(bounds: str) -> str | None:
    for operator, version in _BOUND.findall(bounds):
        if operator == "~=":
            return f"{version.rpartition('.')[0]}.*"
        return f"<{version}" if operator == "<" else version.rstrip(".")
    return None


def _texts(folder: Path, patterns: Iterable[str]) -> Iterator[str]:
    for file in dict.fromkeys(file for pattern in patterns for file in sorted(folder.glob(pattern))):
        with suppress(OSError):
            data = file.read_bytes()
            # PowerShell's `pip freeze >` writes UTF-16.
            yield re.sub("#.*", "", data.decode(json.detect_encoding(data), errors="replace"))


def _oldest(bounds: str) -> str | None:
    return found[1].rstrip(".") if (found := _FLOOR.search(bounds)) else None


def _pins_in(requirements: Iterable[tuple[str, str]], end: Callable[[str], str | None] = _newest) -> dict[str, str]:
    found = ((_canonical(name), end(bounds)) for name, bounds in reversed(list(requirements)))
    own = ((name, version) for name, version in found if version and not version.startswith(_NAMESAKES.get(name, ())))
    return {LIBRARY_BY_NAME[name]: version for name, version in own if name in LIBRARY_BY_NAME}


def _canonical(name: str) -> str:
    return name.lower().replace("_", "-")


def _read(folder: Path) -> FolderPins:
    # A conda environment may have any name.
    environments = (text for text in _texts(folder, ("*.yml", "*.yaml")) if _CONDA.search(text))
    texts = (*_texts(folder, _FILES), *environments)
    declared = [found for text in texts for found in (*_REQUIREMENT.findall(text), *_in_tables(text))]
    declared += [(name, f"=={version}") for text in texts for name, version in _WHEEL.findall(text)]
    # A part of the repository may be what sets up the environment for all of it.
    parts = _texts(folder, _IN_PARTS) if os.path.exists(folder / ".git") else ()
    of_parts = _pins_in(
        found for text in parts for found in (*_REQUIREMENT.findall(text), *_in_tables(text), *_installed_by(text))
    )
    return FolderPins(_pins_in(declared), _in_instructions(folder), of_parts | _pins_in(declared, _oldest))


def _in_tables(text: str) -> Iterator[tuple[str, str]]:
    yield from (("python", f"=={version}") for version in _PIPENV_PYTHON.findall(text))
    for name, bounds in (entry for table in _TABLE.findall(text) for entry in _ENTRY.findall(table)):
        version = bounds.lstrip("^~ ")
        if bounds[0] in "^~" and version[0].isdigit():
            # `^1.8.1` allows every 1.x; `^0.9.1` and `~1.8.1` keep their second number too.
            kept = 1 if bounds[0] == "^" and not version.startswith("0.") else 2
            yield name, f">={version},=={'.'.join(version.split('.')[:kept])}.*"
        else:
            yield name, f"=={bounds}" if bounds[0].isdigit() else bounds


def _installed_by(text: str) -> list[tuple[str, str]]:
    installed = [found for line in _INSTALL.findall(text) for found in _ARGUMENT.findall(line)]
    return [*installed, *(("torch", f"=={version}") for version in _BASE_IMAGE.findall(text))]


def _in_instructions(folder: Path) -> dict[str, str]:
    """What `pip install` or `conda create` names in documents and scripts, and the versions that they mention."""
    readmes = list(_texts(folder, _READMES))
    texts = [*readmes, *_texts(folder, _SCRIPTS)]
    installed = (found for text in texts for found in _installed_by(text))
    listed = ((name, f"=={version}".replace("x", "*")) for text in texts for name, version in _LISTED.findall(text))
    mentions = (found for text in readmes for found in _MENTIONED.findall(_LINK.sub(r"\1", text)))
    newest_first = sorted(mentions, key=lambda found: [int(part) for part in found[1].split(".")], reverse=True)
    if {major for text in readmes for major in _MAJOR_PYTHON.findall(text)} == {"2"}:
        newest_first.append(("python", "2.7"))
    files = _texts(folder, (path for text in readmes for path in _INSTALLED_FROM.findall(text)))
    from_files = (found for text in files for found in _REQUIREMENT.findall(text))
    return _pins_in((*from_files, *installed, *listed, *((name, f"=={version}") for name, version in newest_first)))


def pins_for(folder: Path, read: dict[Path, FolderPins]) -> Pins:
    """For each library, from the nearest folder that names a version of it, up to the root of the repository.

    `read` keeps what each folder on the way says, since a project's folders have the same ones above them.
    """
    pins: dict[str, str] = {}
    oldest: dict[str, str] = {}
    for above in (folder, *folder.parents):
        if above not in read:
            read[above] = _read(above)
        declared, in_instructions, floors = read[above]
        named = (in_instructions | declared).items()
        further = {name: version for name, version in named if Release(name, oldest.get(name, "0")).is_in(version)}
        pins, oldest = further | pins, floors | oldest
        if os.path.exists(above / ".git"):
            break
    if "torch" not in pins and (torch := _torch_beside(pins.get("torchvision", ""))):
        pins["torch"] = torch
    python = _minor(pins.get("python", "")) or _LAST_PYTHON_FOR_TORCH.get(_minor(pins.get("torch", "")), "")
    implied = _LAST_FOR_PYTHON.get(python, {}) | ({"python": f"{python}.*"} if python else {})
    for release, (other, last) in _LAST_BEFORE.items():
        if release.library in pins and not release.is_in(pins[release.library]):
            implied[other] = min(last, implied.get(other, last))
    return Pins(implied | pins, oldest)


def _torch_beside(torchvision: str) -> str | None:
    """From 0.5 on, each release of torchvision requires one of torch."""
    minor = int(found[1]) if (found := re.match(r"0\.(\d+)", torchvision)) else 0
    return None if minor < 5 else f"1.{minor - 1}.*" if minor < 15 else f"2.{minor - 15}.*"


def _minor(version: str) -> str:
    return ".".join(version.split(".")[:2])
