"""The whole report, for people."""

from __future__ import annotations

import shlex
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ..repair.outcome import FileChange
from ..rulebook.discovery import catalogue
from .console import Console, Styled
from .findings import show_concise, show_findings, show_statistics
from .model import Report
from .records import cut_short_records, error_record, error_records, run_record
from .runs import memory_sentence, show_health, show_run, verdict_sentence, where
from .text import counted, display_path

_LISTED_FILES = 5
_NOTABLE_BYTES = 100 * 2**20


def show_changes(console: Console, changes: Sequence[FileChange]) -> None:
    for change in changes:
        from ..rewrite.diff import readable_diff

        console.paragraph()
        console.diff(readable_diff(change.before, change.after, display_path(change.before.path)))


def show_errors(console: Console, report: Report) -> None:
    for warning in report.warnings:
        console.line(Styled("warning", "yellow"), f": {error_record(warning)}")
    for error in error_records(report):
        console.line(Styled("error", "red"), f": {error}")


def _headline(report: Report) -> str:
    problems, changes = report.outcome.problems, report.outcome.changes
    fixed = sum(problem.fixed for problem in problems)
    if changes:
        files = display_path(changes[0].before.path) if len(changes) == 1 else counted(len(changes), "file")
        left = len(problems) - fixed
        remain = f"; {left:,} remain{'s' * (left == 1)}" if left else ""
        return f"{'Fixed' if report.action == 'fix' else 'Would fix'} {counted(fixed, 'problem')} in {files}{remain}."
    if report.recorded_in:
        return f"Recorded {counted(report.in_baseline, 'finding')} in {display_path(report.recorded_in)}."
    if problems:
        outcome = "" if report.action in ("check", "smoke") else ", and fixed none"
        return f"Found {counted(len(problems), 'problem')}{outcome}."
    if report.outcome.errors or report.stopped_by or report.action == "smoke":
        return ""
    if any(verdict.run.status == "failed" for verdict in report.outcome.verdicts):
        return "No rule explains this failure."
    if report.in_baseline:
        return f"No new problems found in {counted(report.files, 'file')}."
    if report.outcome.cut_short:
        return f"Nothing was found in what was read of {counted(report.files, 'file')}."
    if report.outcome.not_run:
        return f"The text of {counted(report.files, 'file')} shows no problem."
    return f"No problems found in {counted(report.files, 'file')}." if report.files else "No Python files found."


def _listed(paths: Iterable[Path]) -> str:
    files = list(dict.fromkeys(map(display_path, paths)))
    more = f" and {len(files) - _LISTED_FILES} more" if len(files) > _LISTED_FILES else ""
    return ", ".join(files[:_LISTED_FILES]) + more


def _advice(report: Report) -> Iterator[str]:
    problems = report.problems
    fixed = [problem for problem in problems if problem.fixed]
    unconfirmed = [problem for problem in fixed if not problem.confirmed]
    if compared := dict.fromkeys(problem.compared for problem in fixed if problem.compared):
        yield f"Confirmed: {'; '.join(compared)}."
    if fixed and not report.ran:
        hint = "; --run adds a smoke run" if report.action == "diff" else ""
        yield f"This used the text alone, so {counted(len(fixed), 'edit is', 'edits are')} unconfirmed{hint}."
    elif unconfirmed:
        count, files = counted(len(unconfirmed), "edit is", "edits are"), _listed(p.place.path for p in unconfirmed)
        runs = [verdict.run for verdict in report.outcome.verdicts if verdict.run.status == "passed"]
        is_about_devices = any(getattr(catalogue().get(one.rule), "family", "") == "device" for one in unconfirmed)
        why = "no run both got there and had a reference to compare with"
        if not runs and any(verdict.run.status == "failed" for verdict in report.outcome.verdicts):
            why = "the script still fails"
        elif runs and is_about_devices and not any(run.used_device for run in runs):
            why = "the run stayed on the CPU, and so confirms no rule about devices"
        yield f"{count} unconfirmed, as {why}: {files}."
    elif report.action == "diff" and not report.ran and report.files:
        yield "This used the text alone; --run adds what a run sees."
    if cut := cut_short_records(report):
        files = _listed(place.path for place in sorted(report.outcome.cut_short, key=lambda place: place.path))
        yield f"The analysis was cut short in {files}. At {where(cut[0])}, {cut[0].message}."
    if report.in_baseline and not report.recorded_in:
        yield f"{counted(report.in_baseline, 'finding is', 'findings are')} in the baseline."
    if report.action == "diff" and report.patch_folder != Path.cwd():
        yield f"The patch applies in {report.patch_folder}."
    if for_newer := report.outcome.for_newer:
        count, in_use = counted(len(for_newer), "finding is", "findings are"), sorted({old for _, old in for_newer})
        yield f"{count} left out, as this project uses {', '.join(in_use)}; `tool.torchmend.versions` overrides that."
    if not_run := report.outcome.not_run:
        count = counted(len(not_run), "training script was", "training scripts were")
        command = f"torchmend fix {shlex.quote(display_path(not_run[0]))}"
        yield f"{count} not run: {_listed(not_run)}. Name one to run it, as in `{command}`."
    if report.action == "check" and (safe := sum(problem.fix == "safe" for problem in problems)):
        yield f"{safe:,} can be repaired by `torchmend fix`."
    waiting = sum(problem.fix == "unsafe" and not problem.fixed for problem in problems)
    if waiting and (report.action == "check" or not report.offered_unsafe):
        hint = "" if report.offered_unsafe else " for --unsafe-fixes"
        yield f"{counted(waiting, 'unsafe fix is', 'unsafe fixes are')} waiting{hint}."
    if report.action == "dry-run" and report.outcome.changes:
        yield "Nothing was written."
    if report.can_undo:
        yield "`torchmend undo` takes it back."


def _folded(notes: list[str]) -> list[str]:
    """A notebook's many skipped lines make one note."""
    skipped = {note: note.removeprefix("skipped ") for note in notes if note.startswith("skipped ")}
    others = [note for note in dict.fromkeys(notes) if note not in skipped]
    return [*others, f"skipped {', '.join(skipped.values())}"] if skipped else others


def show_summary(console: Console, report: Report, *, verbose: bool = False) -> None:
    runs = [run_record(verdict) for verdict in report.outcome.verdicts]
    for run in runs:
        show_run(console, run, verbose=verbose)
        if report.action == "smoke":
            show_health(console, run)
    console.paragraph()
    headline = _headline(report)
    if len(runs) == 1 and (report.files <= 1 or report.action == "smoke"):
        console.line(Styled(headline, "bold"), " " if headline else "", verdict_sentence(runs[0]))
    else:
        if headline:
            console.line(Styled(headline, "bold"))
        for run in runs:
            console.line(verdict_sentence(run, names_script=True))
    for run in runs if len(runs) == 1 else ():
        if run.peak_memory and (report.action == "smoke" or verbose or run.peak_memory >= _NOTABLE_BYTES):
            console.line(memory_sentence(run))
    if (comparison := report.comparison) is not None:
        console.line(Styled(comparison.message, "green" if comparison.alike else "red"))
    for note in _folded([note for run in runs for note in run.notes]):
        console.line(Styled("note", "cyan"), f": {note}")
    for sentence in _advice(report):
        console.line(sentence)
    if not verbose and any(run.status != "passed" and (run.failure or run.output) for run in runs):
        console.line(Styled("--verbose shows the traceback and the script's output.", "dim"))


def show_report(
    console: Console,
    report: Report,
    *,
    concise: bool = False,
    statistics: bool = False,
    with_diff: bool = True,
    verbose: bool = False,
) -> None:
    repairing = report.action not in ("check", "smoke")
    if statistics:
        show_statistics(console, report.problems)
    elif concise:
        show_concise(console, report.problems, repairing=report.action == "fix")
    else:
        show_findings(console, report.problems, report.outcome.originals, repairing=repairing, ran=report.ran)
    if with_diff and (report.action == "dry-run" or not (statistics or concise)):
        show_changes(console, report.outcome.changes)
    show_summary(console, report, verbose=verbose)
