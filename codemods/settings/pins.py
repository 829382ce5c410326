"""The newest version of each library that a project's own files allow."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from pathlib import Path

from ..smoke.probe.libraries import DISTRIBUTIONS

LIBRARY_BY_NAME = {name: library for library, names in DISTRIBUTIONS.items() for name in (library.lower(), *names)}
_FILES = ("environment.yml", "environment.yaml", "pyproject.toml", "setup.cfg", "setup.py")
# `torch==1.7.1` or `torch>=1.4,<1.8` at the start of a line, an item or a string; conda writes `pytorch=1.7.1`.
_REQUIREMENT = re.compile(r"""(?:^\s*(?:-\s+)?|["'])([\w-]+)(?:\[\w+\])?\s*((?:[<>=~!]=?\s*\d[\w.*+]*,? *)+)""", re.M)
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


def pins_for(folder: Path) -> dict[str, str]:
    """From the nearest folder that has any, up to the root of the repository."""
    for above in (folder, *folder.parents):
        texts = []
        others = sorted((*above.glob("*requirements*.txt"), *above.glob("requirements/*.txt")))
        for file in dict.fromkeys((above / "requirements.txt", *(above / name for name in _FILES), *others)):
            with suppress(OSError):
                texts.append(re.sub("#.*", "", file.read_text(encoding="utf-8-sig", errors="replace")))
        found = ((name.lower(), _newest(bounds)) for text in texts for name, bounds in _REQUIREMENT.findall(text))
        pins = {
            LIBRARY_BY_NAME[name]: newest
            for name, newest in reversed(list(found))
            if newest and name in LIBRARY_BY_NAME
        }
        if pins or os.path.exists(above / ".git"):
            return _LAST_FOR_PYTHON.get(".".join(pins.get("python", "").split(".")[:2]), {}) | pins
    return {}
