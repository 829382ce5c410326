"""Find the code that should run without gradients, given the tensors that were meant to have none."""

from __future__ import annotations

import ast
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from codemods.facts.project.syntax import ancestors, names_bound, names_read, suite_of, walk_statements
from codemods.facts.training.fast_paths import may_take_fast_path
from codemods.facts.training.model_calls import may_be_model_call
from codemods.facts.training.updates import learned_from
from codemods.remedies.no_grad import is_too_long_to_indent, under_no_grad
from codemods.remedies.renaming import string_literal
from codemods.rules import Call, Edit, Event, Frame, Kind, Program, Source, Value, ops

_ENDS_GRAPH = ops.DETACHES | ops.TO_PYTHON | {"Variable"}
_PLAIN = (ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Expr, ast.Return)


@dataclass(frozen=True)
class Inference:
    edits: list[Edit]
    changes_gradients: bool  # some gradient flows through it today


def model_calls_on(program: Program, tensor: Value) -> list[Call]:
    """The calls of models that are given this tensor, or something worked out from it."""

    def carries(value: Value) -> bool:
        is_data = value.kind not in (Kind.INT, Kind.FLOAT, Kind.BOOL, Kind.STR)
        return is_data and (value.call is None or value.call.op not in _ENDS_GRAPH)

    reached = set(tensor.downstream(carries))
    calls = (call for call in program.ops("forward", "__call__", "?") if may_be_model_call(call))
    return [call for call in calls if not reached.isdisjoint(call.inputs)]


def enclose_in_no_grad(program: Program, uses: Sequence[Call], intended: Collection[Call]) -> Inference | None:
    """Enclose each of `uses` in its widest loop, or else its statement, that holds no other training.

    `intended` are all the calls that are meant to have no gradients. None if some use has no such place.
    """
    places: dict[ast.stmt, Event] = {}
    for use in (use for use in uses if use.grad_enabled is not False):
        place = next(
            ((at, statement) for at, statement in _candidates(use) if _only_infers(program, statement, intended)), None
        )
        if place is None:
            return None
        places.setdefault(place[1], place[0])
    edits = _enclosed(program, places)
    return None if edits is None else Inference(edits, not learned_from(program).isdisjoint(uses))


def with_gradients_only_if(program: Program, condition: ast.expr, at: Event, uses: Sequence[Call]) -> Inference | None:
    """For statements that both train and evaluate: enclose those of `uses`, by a condition that holds at `at`."""
    own = [use.seen_from(frame) for use in uses for frame in _frames_of(use) if frame.node is at.frame.node]
    places: dict[ast.stmt, Event] = {
        event.statement: event for event in own if event is not None and isinstance(event.statement, _PLAIN)
    }
    nodes, wanted = {node for statement in places for node in ast.walk(statement)}, {use.node for use in uses}
    models = (
        call for call in program.ops("forward", "__call__", "?") if call.node in nodes and may_be_model_call(call)
    )
    last = max((statement.lineno for statement in places), default=0)
    between = [s for s in walk_statements(getattr(at.frame.node, "body", ())) if at.node.lineno <= s.lineno <= last]
    is_steady = names_read(condition).isdisjoint(names_bound(s for s in between if isinstance(s, _PLAIN)))
    if len(own) < len(uses) or not places or not is_steady or any(call.node not in wanted for call in models):
        return None
    if any(isinstance(node, ast.Call) for node in ast.walk(condition)):
        return None
    edits = _enclosed(program, places, unless=_in_own_quotes(at.source, ast.unparse(condition)))
    return None if edits is None else Inference(edits, not learned_from(program).isdisjoint(uses))


def _in_own_quotes(source: Source, code: str) -> str:
    return code if '"' in code or "\\" in code else code.replace("'", string_literal(source, "")[0])


def _frames_of(event: Event) -> list[Frame]:
    return [event.frame, *(call.frame for call in event.frame.callers())]


def _enclosed(program: Program, places: dict[ast.stmt, Event], unless: str = "") -> list[Edit] | None:
    if any(may_take_fast_path(program, at.source, statement) for statement, at in places.items()):
        return None
    edits: list[Edit] = []
    for run in _runs(places):
        at = places[run[0]]
        if (enclosed := under_no_grad(at.frame, at.time, run, unless=unless)) is None:
            return None
        edits += enclosed
    return edits


def _candidates(use: Call) -> list[tuple[Event, ast.stmt]]:
    found: list[tuple[Event, ast.stmt]] = []
    for at in (use, *use.frame.callers()):
        loops = [loop.node for loop in at.loops if loop.frame is at.frame and isinstance(loop.node, ast.stmt)]
        statements = [*loops[:1], *([at.statement] if isinstance(at.statement, _PLAIN) else [])]
        found += [(at, statement) for statement in sorted(statements, key=is_too_long_to_indent)]
    return found


def _only_infers(program: Program, statement: ast.stmt, intended: Collection[Call]) -> bool:
    nodes = set(ast.walk(statement))
    if any(isinstance(node, ast.Attribute) and node.attr in ("backward", "grad") for node in nodes):
        return False
    inside = [call for call in program.all_calls if any(at.node in nodes for at in (call, *call.frame.callers()))]
    learned = [call for call in inside if may_be_model_call(call) and call in learned_from(program)]
    is_loop = isinstance(statement, (ast.For, ast.While))
    trains = any(call.op in ("backward", "grad") for call in inside)
    return not trains and all(call in intended and not is_loop for call in learned)


def _runs(places: dict[ast.stmt, Event]) -> list[list[ast.stmt]]:
    """The outermost of these statements, with neighbours together."""
    runs: list[list[ast.stmt]] = []
    for statement in sorted(places, key=lambda statement: statement.lineno):
        source = places[statement].source
        if any(above in places for above in ancestors(source, statement)):
            continue
        suite = suite_of(source, statement)
        before = suite[: suite.index(statement)][-1:]
        is_same_cell = bool(before) and source.cell_of(before[0].lineno) == source.cell_of(statement.lineno)
        if runs and before == runs[-1][-1:] and is_same_cell:
            runs[-1].append(statement)
        else:
            runs.append([statement])
    return runs
