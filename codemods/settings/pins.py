"""The newest version of each library that a project's own files allow."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from ..smoke.probe.libraries import DISTRIBUTIONS

LIBRARY_BY_NAME = {name: library for library, names in DISTRIBUTIONS.items() for name in (library.lower(), *names)}
_FILES = ("environment.yml", "environment.yaml", "pyproject.toml", "setup.cfg", "setup.py")
# `torch==1.7.1` or `torch>=1.4,<1.8` at the start of a line, an item or a string; conda writes `pytorch=1.7.1`.
_REQUIREMENT = re.compile(r"""(?:^\s*(?:-\s+)?|["'])([\w-]+)(?:\[\w+\])?\s*((?:[<>=~!]=?\s*\d[\w.*+]*,? *)+)""", re.M)
_WITH_COMMANDS = ("README*", "readme*", "INSTALL*", "Dockerfile*", "*.sh")
_INSTALL = re.compile(r"\b(?:pip3?|conda|mamba) +(?:install|create)\b(?:.*\\\r?\n)*.*")
_ARGUMENT = re.compile(r"""[\s"']([\w-]+)((?:[<>=~!]=?\d[\w.*+]*,?)+)""")
_BOUND = re.compile(r"(?<![>!])([<=~]=?)\s*(\d[\d.*]*)")
_LAST_FOR_PYTHON = {
    python: dict(zip(("torch", "numpy", "pandas", "scipy", "sklearn", "PIL"), versions.split(), strict=True))
    for python, versions in {
        "3.6": "1.10.* 1.19.* 1.1.* 1.5.* 0.24.* 8.4.*",
        "3.7": "1.13.* 1.21.* 1.3.* 1.7.* 1.0.* 9.5.*",
        "3.8": "2.4.* 1.24.* 2.0.* 1.10.* 1.3.* 10.4.*",
    }.items()
}
"""The last releases that can be installed on a pinned Python."""


def _newest(bounds: str) -> str | None:
    for operator, version in _BOUND.findall(bounds):
        if operator == "~=":
            return f"{version.rpartition('.')[0]}.*"
        return f"<{version}" if operator == "<" else version.rstrip(".")
    return None


def _texts(files: Iterable[Path]) -> Iterator[str]:
    for file in dict.fromkeys(files):
        with suppress(OSError):
            data = file.read_bytes()
            # PowerShell's `pip freeze >` writes UTF-16.
            yield re.sub("#.*", "", data.decode(json.detect_encoding(data), errors="replace"))


def _pins_in(requirements: Iterable[tuple[str, str]]) -> dict[str, str]:
    found = ((name.lower(), _newest(bounds)) for name, bounds in reversed(list(requirements)))
    return {LIBRARY_BY_NAME[name]: newest for name, newest in found if newest and name in LIBRARY_BY_NAME}


def _declared(folder: Path) -> dict[str, str]:
    others = sorted((*folder.glob("*requirements*.txt"), *folder.glob("requirements/*.txt")))
    files = (folder / "requirements.txt", *(folder / name for name in _FILES), *others)
    return _pins_in(found for text in _texts(files) for found in _REQUIREMENT.findall(text))


def _installed_by_commands(folder: Path) -> dict[str, str]:
    """What `pip install`, `conda create` and the like name, in a project's instructions and scripts."""
    files = (file for pattern in _WITH_COMMANDS for file in sorted(folder.glob(pattern)))
    commands = (command for text in _texts(files) for command in _INSTALL.findall(text))
    return _pins_in(found for command in commands for found in _ARGUMENT.findall(command))


def pins_for(folder: Path) -> dict[str, str]:
    """From the nearest folder that declares any, up to the root of the repository. Commands fill in the rest."""
    pins: dict[str, str] = {}
    for above in (folder, *folder.parents):
        declared = _declared(above)
        pins = _installed_by_commands(above) | pins | declared
        if declared or os.path.exists(above / ".git"):
            break
    return _LAST_FOR_PYTHON.get(".".join(pins.get("python", "").split(".")[:2]), {}) | pins
