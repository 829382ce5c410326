"""Cast positions and classes to int64, where their numbers are known to be whole."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from codemods.facts.queries.contents import fractions_origin, likely_contents, sample_note, span_of_values
from codemods.facts.queries.phrases import dtype_origin
from codemods.rules import Call, Cast, Fault, Finding, Program, Value, line_of, name_of, remedies


def to_int64(program: Program, refused: Mapping[Call, tuple[Value, str]], choices: str) -> Iterator[Finding]:
    """`refused` has each call's value and what the call takes; `choices` is the advice for fractions."""
    faults = []
    for call, (value, takes) in refused.items():
        contents = likely_contents(program, value)
        if contents.whole:
            faults.append(Fault(call, value, Cast(value.dtype or "", "int64")))
        elif contents.whole is None:
            message = f"{value} is {value.dtype}, but {takes}; `.long()` is right only if its numbers are whole"
            yield Finding(value, message, crash=call)
        elif value.contents is not None:
            cause, span = fractions_origin(value), span_of_values(contents)
            message = (
                f"{name_of(cause)} holds fractions{f' ({span})' if span else ''}, but {takes} and gets them at "
                f"{line_of(call, cause)}; `.long()` would cut them off, so {choices}"
            )
            yield Finding(cause, message, crash=call)

    for remedy in remedies(program, faults):
        value, call = remedy.values[0], remedy.faults[0].call
        sampled = sample_note(likely_contents(program, fault.value) for fault in remedy.faults)
        message = f"{name_of(value)} is {value.dtype}{dtype_origin(value, value)}; {refused[call][1]}{sampled}"
        yield Finding(value, message + remedy.why_not, remedy.fix(is_safe=not sampled), crash=call)
