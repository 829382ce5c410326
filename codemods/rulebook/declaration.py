"""What a rule is, and what it yields."""

from __future__ import annotations

import inspect
import math
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from ..rewrite.edits import Edit, Fix

if TYPE_CHECKING:
    from ..facts.model.trace import Located, Note
    from ..facts.model.values import Value
    from ..facts.program import Program
    from ..smoke.result import Symptom


class Stakes(Enum):
    """What a silent fault means for the training. It decides what `fix` does when the repair of a crash uncovers it."""

    SPOILS_TRAINING = auto()  # no author means it, so its fix goes in too
    MAY_BE_MEANT = auto()  # only the author can tell, so the crash waits with it for --unsafe-fixes
    SPARES_TRAINING = auto()  # it costs time or misreports, so it waits alone


class Alternative(NamedTuple):
    """One of several repairs between which only the author can choose."""

    label: str  # with its code: "average it with `loss.mean()`"
    edits: tuple[Edit, ...]


class Release(NamedTuple):
    library: str  # as it is imported, or "python"
    version: str

    def is_in(self, version: str) -> bool:
        """Whether this version has what the release brought. `1.*` is the last of its line; `<2`, the last before."""
        ours, theirs = _numbers(self.version), _numbers(version)
        return theirs > ours if version.startswith("<") else theirs >= ours


def _numbers(version: str) -> list[float]:
    numbers = [math.inf if part == "*" else int(part) for part in re.findall(r"\d+|\*", version.partition("+")[0])]
    return [*numbers, 0, 0, 0][:3]


@dataclass(frozen=True)
class Finding:
    at: Located
    message: str
    fix: Fix | None = None
    crash: Located | None = None  # where it raises, if it must; a run that gets past this place refutes the finding
    is_fallback: bool = False  # dropped when another finding accounts for its crash, or for the run's failure
    causes: tuple[Note, ...] = ()
    choices: tuple[Alternative, ...] = ()  # in place of a fix; the message is made to end with them
    explains_the_run: bool = False  # it is why the loss is not finite or does not fall
    stakes: Stakes = Stakes.MAY_BE_MEANT  # for an unsafe fix with no crash
    misreports: Value | None = None  # what it makes wrong in an evaluation; a crash that this leads to waits with it
    symptom: Symptom | None = None  # what a run's record shows while the fault is there
    since: Release | None = None  # the code is right for earlier ones
    needs_that_release: bool = False  # and they may not take the fix
    suits_other_scripts: bool = False  # the rule has checked its unsafe fix against those that share the code


Check = Callable[["Program"], Iterator[Finding]]


@dataclass(frozen=True)
class Rule:
    name: str
    family: str
    summary: str
    page: str  # Markdown: why it matters, an example, when it holds back
    check: Check
    default: bool = True
    leads_family: bool = False  # its fix is only a start, so selecting it selects its family's default rules
    since: Release | None = None  # for each finding that has none of its own
    suits_any_operand: bool = False


def _as_rule(check: Check, *, default: bool) -> Rule:
    module = sys.modules[check.__module__]
    family = check.__module__.rpartition(".")[0].rpartition(".")[2]
    summary = " ".join((check.__doc__ or "").split())
    return Rule(check.__name__.replace("_", "-"), family, summary, inspect.getdoc(module) or "", check, default)


def rule(check: Check) -> Rule:
    """Declare a rule. The function gives its name and summary, and the module's docstring its page."""
    return _as_rule(check, default=True)


def opt_in_rule(check: Check) -> Rule:
    """Declare a rule that is quiet unless selected."""
    return _as_rule(check, default=False)


def leading_rule(check: Check) -> Rule:
    """Declare an opt-in rule whose fix the other rules of its family complete."""
    return replace(opt_in_rule(check), leads_family=True)


def since(library: str, version: str) -> Callable[[Rule], Rule]:
    """Goes above `@rule`, for a rule that does not hold in a project that uses an earlier release."""
    return lambda declared: replace(declared, since=Release(library, version))


def suits_any_operand(declared: Rule) -> Rule:
    """Goes above `@rule`, where the fix changes nothing that was right: a move, a cast, a dead name's successor."""
    return replace(declared, suits_any_operand=True)
