"""Run the rules over one program."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from ..facts.model.objects import instance_of
from ..facts.model.trace import Call, Event, Located, Spot
from ..facts.operations import outermost_model_call
from ..facts.program import Program
from ..facts.project.syntax import statement_of
from ..facts.project.workspace import Workspace
from ..facts.queries.contexts import is_for_another_form
from ..facts.queries.expected_errors import is_meant_to_raise
from ..facts.queries.non_tensors import non_tensors
from ..facts.training.outline import outline
from ..remedies.none_guards import with_none_guards
from ..rewrite.edits import Edit, Fix
from ..rulebook.declaration import Finding, Release, Rule, Stakes
from ..rulebook.discovery import catalogue
from ..smoke.result import Line, Run
from ..sources.errors import SourceError
from ..sources.source import Position
from .other_settings import allowing_for_settings
from .outcome import Place, Problem, RelatedPlace, whole_line
from .request import Request
from .second_slips import allowing_for_misreports, allowing_for_open_crashes, allowing_for_slips

_FIRST_WITH_OUR_SPELLINGS = Release("torch", "0.4")  # it brought `.to`, `.item`, `dtype=` and `no_grad`


@dataclass(frozen=True)
class Unit:
    """A script to analyse, with its own modules."""

    path: Path
    args: tuple[str, ...] = ()
    named: bool = False
    only: frozenset[Path] | None = None  # if set, it is read for the sake of these modules alone
    covered: frozenset[Position] | None = None  # for a module: its functions that other units have called
    libraries: tuple[Path, ...] = ()  # the packages that other units follow their calls into for it
    evidence: Run | None = field(default=None, compare=False, repr=False)  # a run of its text, before any edit


@dataclass(frozen=True)
class Proposal:
    """A problem as it will be reported, with the edits that would repair it."""

    problem: Problem
    fix: Fix | None
    crash: Place | None = None  # where it foretells one
    symptom: str | None = None
    stakes: Stakes = Stakes.MAY_BE_MEANT
    choices: tuple[Fix, ...] = ()  # in the order of the problem's

    @property
    def keeps_results(self) -> bool:
        """Whether its fix is one that only saves time or memory, or tidies."""
        return self.problem.fix == "safe" and self.crash is None

    @property
    def key(self) -> tuple[str, Place, str]:
        """The same in every pass."""
        return self.problem.rule, self.problem.place, self.problem.message


@dataclass
class Examination:
    found: list[Proposal] = field(default_factory=list)
    errors: list[SourceError] = field(default_factory=list)
    called: set[Place] = field(default_factory=set)  # the functions of other files that it calls
    finished: set[Path] = field(default_factory=set)  # its modules that need no examination of their own
    cut_short: dict[Place, str] = field(default_factory=dict)  # where a budget stopped the analysis, and why
    for_newer: set[tuple[Place, str]] = field(default_factory=set)  # see `Outcome`
    trains: bool = False  # running it trains a model
    non_tensors: dict[tuple[Place, str], str] = field(default_factory=dict)  # what each use of one gets, during `fix`
    outline: dict[tuple[Place, ...], list[str]] = field(default_factory=dict)  # by a call's line and its callers'


def place_of(located: Located) -> Place:
    return Place(located.source.path, located.source.origin(located.node.lineno, located.node.col_offset))


def _chain_of(call: Call) -> tuple[Place, ...]:
    return tuple(whole_line(place_of(one)) for one in (call, *call.frame.callers()))


def _fault(path: Path, what: str, error: Exception) -> SourceError:
    if isinstance(error, SourceError):
        return error
    if isinstance(error, RecursionError):
        return SourceError(path, "it is nested too deeply to analyse")
    return SourceError(path, f"{what} raised {type(error).__name__}: {error} (this is a bug in it; please report it)")


def _findings(
    program: Program, rules: Iterable[Rule], errors: list[SourceError], *, weighs_fixes: bool
) -> list[tuple[Rule, Finding]]:
    """To weigh a fix takes a reading of each other script, so that is spared unless it may be applied."""
    findings = []
    for rule in rules:
        try:
            made = [finding for finding in rule.check(program) if not _is_refuted(rule, finding, program.run)]
            # Asking for each one's place here makes a finding that has none this rule's error.
            made = [allowing_for_slips(program, rule, one) for one in made if place_of(one.at)]
            findings += [(rule, allowing_for_settings(program, rule, one) if weighs_fixes else one) for one in made]
        except Exception as error:
            errors.append(_fault(program.script.path, f"the rule {rule.name}", error))
    return allowing_for_misreports(allowing_for_open_crashes(findings))


def _without_needless_fallbacks(
    program: Program, selected: Collection[Rule], findings: list[tuple[Rule, Finding]]
) -> list[tuple[Rule, Finding]]:
    """A crash that is foretold belongs to its own rule even if that is off. A run's failure is always reported."""
    if any(finding.is_fallback and finding.crash for _, finding in findings):
        unselected = (rule for rule in catalogue().values() if rule.default and rule not in selected)
        others = _findings(program, unselected, [], weighs_fixes=False)
        # A mix of devices is a fault of its own, whatever the sizes are.
        explained = (one.crash for rule, one in (*findings, *others) if not one.is_fallback and rule.family != "device")
        owned = {key for crash in explained if crash for key in _surroundings(crash)}
        findings = [
            (rule, one)
            for rule, one in findings
            if not (one.is_fallback and one.crash and owned & _surroundings(one.crash))
        ]

    def is_needless(fallback: Finding) -> bool:
        return fallback.crash is None and _is_explained(program, [one for _, one in findings if one is not fallback])

    return [(rule, one) for rule, one in findings if not (one.is_fallback and is_needless(one))]


def _surroundings(crash: Located) -> set[object]:
    """Its layer, its loop and the statement that calls its model. Crashes that share one often share a cause."""
    if not isinstance(crash, Call):
        return {statement_of(crash.source, crash.node)}
    layer = instance_of(crash.receiver) if crash.op == "forward" else None
    return {outermost_model_call(crash).statement, *(loop.node for loop in crash.loops[:1]), layer or crash}


def examine(
    unit: Unit,
    workspace: Workspace,
    request: Request,
    run: Run | None = None,
    *,
    at_the_use: bool = False,
    for_comparison: bool = False,
) -> Examination:
    """`for_comparison` adds the outline of the training, and leaves the fixes unweighed."""
    result, run = Examination(), run or (None if workspace.is_edited else unit.evidence)
    try:
        script = workspace.read(unit.path)
        program = Program(script, workspace, run, covered=unit.covered, libraries=() if run else unit.libraries)
        program.edits_at_the_use = at_the_use
    except Exception as error:
        return Examination(errors=[] if unit.only else [_fault(unit.path, "torchmend's analysis", error)])
    findings = _findings(program, request.rules, result.errors, weighs_fixes=not for_comparison)
    findings = list(_for_these_versions(findings, unit, request, run, result))
    if any(finding.is_fallback for _, finding in findings):
        findings = _without_needless_fallbacks(program, request.rules, findings)
    try:
        result.found = _merged(_reported(unit, request, findings))
    except SourceError as error:
        result.errors.append(error)
    frames = {frame.node: frame for frame in program.functions_entered() if frame.source is not program.script}
    whole = (frame for frame in frames.values() if program.saw_every_type_in(frame.node))
    result.called = {place_of(Spot(frame.source, frame.function.node)) for frame in whole if frame.function}
    modules = (one for one in program.modules if unit.only is None or one.source.path in unit.only)
    result.finished = {one.source.path for one in modules if program.is_fully_read(one)} - {program.script.path}
    own = (cut for cut in program.cut_short if unit.only is None or cut.source.path in unit.only)
    result.cut_short = {place_of(cut): cut.why for cut in own if request.policy.may_edit(cut.source.path)}
    result.trains = program.trains
    if request.fix:
        result.non_tensors = {(whole_line(place_of(one.value)), one.use): one.what for one in non_tensors(program)}
    for call, words in outline(program) if for_comparison else ():
        result.outline.setdefault(_chain_of(call), []).append(words)
    return result


def _for_these_versions(
    findings: list[tuple[Rule, Finding]], unit: Unit, request: Request, run: Run | None, result: Examination
) -> Iterator[tuple[Rule, Finding]]:
    """Without those about a release that is newer than the one in use. `result` keeps count of them."""
    for rule, finding in findings:
        release = finding.since or rule.since or (_FIRST_WITH_OUR_SPELLINGS if finding.fix else None)
        in_use = release and request.policy.versions(unit.path, run.versions if run else {}).get(release.library)
        if not release or not in_use or release.is_in(in_use):
            is_installed = run is not None and bool(run.versions)
            yield rule, finding if is_installed else _for_the_oldest(finding, release, unit, request)
        elif request.policy.reports(rule.name, finding.at.source.original, (place := place_of(finding.at)).position):
            result.for_newer.add((place, f"{release.library} {in_use}"))


def _for_the_oldest(finding: Finding, release: Release | None, unit: Unit, request: Request) -> Finding:
    if release is None or finding.fix is None or not finding.needs_that_release:
        return finding
    oldest = request.policy.oldest_versions(unit.path).get(release.library)
    if oldest is None or release.is_in(oldest):
        return finding
    message = f"{finding.message}; the project also allows {release.library} {oldest}, which may not take that"
    return replace(finding, message=message, fix=replace(finding.fix, is_safe=False))


def _statement_line(located: Located) -> Line:
    return Line(located.source.path, statement_of(located.source, located.node).lineno)


def can_judge(run: Run, rule: Rule) -> bool:
    """A run that stayed on the CPU says nothing about devices."""
    return run.used_device or rule.family != "device"


def _is_refuted(rule: Rule, finding: Finding, run: Run | None) -> bool:
    """It foretold a crash that is expected, or in a branch for other data, or at a line that a run has got past."""
    crash = finding.crash
    if isinstance(crash, Event) and is_meant_to_raise(crash):
        return True
    if rule.family == "dtype" and isinstance(crash, Call) and not crash.failure and is_for_another_form(crash):
        return True
    if run is None or not run.ran_through or crash is None:
        return False
    return can_judge(run, rule) and _statement_line(crash) in run.reached


def _is_explained(program: Program, findings: list[Finding]) -> bool:
    stack = program.failure.stack if program.failure else ()
    for finding in findings:
        if finding.explains_the_run and program.failure is None:
            return True
        if finding.crash is not None:
            statement = statement_of(finding.crash.source, finding.crash.node)
            lines = range(statement.lineno, (statement.end_lineno or statement.lineno) + 1)
            if any(frame.path == finding.crash.source.path and frame.line in lines for frame in stack):
                return True
    return False


def _reported(unit: Unit, request: Request, findings: list[tuple[Rule, Finding]]) -> Iterator[Proposal]:
    policy = request.policy
    for rule, finding in findings:
        place = place_of(finding.at)
        is_wanted = (unit.only is None or place.path in unit.only) and policy.may_edit(place.path)
        if not is_wanted or not policy.reports(rule.name, finding.at.source.original, place.position):
            continue
        fix = with_none_guards(finding.fix) if finding.fix and _may_apply(finding.fix.edits, unit, request) else None
        safety: Literal["safe", "unsafe"] | None = None if fix is None else "safe" if fix.is_safe else "unsafe"
        offered = [choice for choice in finding.choices if _may_apply(choice.edits, unit, request)]
        labels = ", or ".join(choice.label for choice in finding.choices)
        message = f"{finding.message}; {labels}" if labels else finding.message
        choices = tuple(choice.label for choice in offered)
        problem = Problem(place, rule.name, message, safety, related=_related(finding, place), choices=choices)
        crash = place_of(finding.crash) if finding.crash else None
        fixes = tuple(Fix.unsafe(*choice.edits) for choice in offered)
        yield Proposal(problem, fix, crash, finding.symptom, finding.stakes, fixes)


def _may_apply(edits: Sequence[Edit], unit: Unit, request: Request) -> bool:
    paths = {edit.source.path for edit in edits}
    return bool(paths) and all(map(request.policy.may_edit, paths)) and paths <= (unit.only or paths)


def _related(finding: Finding, place: Place) -> tuple[RelatedPlace, ...]:
    related = [RelatedPlace(place_of(note.at), note.message) for note in finding.causes]
    if finding.crash is not None and whole_line(crash := place_of(finding.crash)) != whole_line(place):
        related.insert(0, RelatedPlace(crash, "the error is raised here"))
    return tuple(dict.fromkeys(related))


def _merged(found: Iterator[Proposal]) -> list[Proposal]:
    """One finding for each rule and place, however many chains of calls reach it."""
    first: dict[tuple[str, Place], Proposal] = {}
    for one in found:
        key = (one.problem.rule, one.problem.place)
        known = first.setdefault(key, one)
        if known.fix is not None and (one.fix is None or set(one.fix.edits) != set(known.fix.edits)):
            # Its callers need different things, so no one edit is right.
            first[key] = Proposal(replace(known.problem, fix=None), None, known.crash)
        elif one.fix is not None and known.fix is not None and not one.fix.is_safe:
            first[key] = one
    return list(first.values())
