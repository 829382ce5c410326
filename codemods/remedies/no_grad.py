"""Put statements under `torch.no_grad()`."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from dataclasses import replace

from ..facts.model.trace import Event, Frame
from ..facts.program import Program
from ..facts.project.syntax import suite_of, walk_statements
from ..facts.queries.order import stands_alone, statements_around
from ..rewrite.edits import AddImport, Decorate, Delete, Edit, Enclose
from ..sources.source import Source
from .spelling import library_spelling


def under_no_grad(frame: Frame, time: int, statements: Sequence[ast.stmt], *, unless: str = "") -> list[Edit] | None:
    """Enclose consecutive statements, which `frame` reaches at `time`. The caller knows that they need no gradients.

    Gradients stay on where the condition `unless` holds. None if a `yield` would leak the mode to other code,
    or a notebook would no longer show a result.
    """
    inner = (node for statement in statements for node in ast.walk(statement))
    if any(isinstance(node, (ast.Yield, ast.YieldFrom, ast.Await)) for node in inner):
        return None
    if is_displayed(frame.source, statements[-1]):
        return None
    name = "torch.set_grad_enabled" if unless else "torch.no_grad"
    spelled = library_spelling(frame, time, name)
    if spelled is None and "torch" in frame.visible(time):
        return None
    enclose = Enclose(frame.source, tuple(statements), f"with {spelled or name}({unless}):")
    return [enclose] if spelled else [enclose, AddImport(frame.source, "import torch")]


def as_decorator(program: Program, frame: Frame) -> Edit | None:
    """`@torch.no_grad()` on the function that `frame` runs. The caller knows that none of it needs gradients."""
    function = frame.function
    if function is None or not isinstance(function.node, ast.FunctionDef) or frame.is_generator:
        return None
    if not {"builtins.staticmethod", "builtins.classmethod"}.issuperset(function.decorators):
        return None
    # A decorator is worked out with the `def`, before any import in the function or below it.
    defined = next((store for store in program.stores if store.node is function.node), None)
    spelled = library_spelling(defined.frame, defined.time, "torch.no_grad") if defined else None
    return Decorate(frame.source, function.node, f"{spelled}()") if spelled else None


def without_idle_no_grads(program: Program, event: Event, statement: ast.stmt) -> list[Edit]:
    """Delete each `torch.no_grad()` that lacks its `with`, on the way to `event` or in `statement`, which holds it."""
    idle = {call.statement: call.source for call in program.calls("torch.no_grad") if stands_alone(call)}
    if not idle:
        return []
    near = list(walk_statements([statement]))
    for link, above in statements_around(event):
        suite = suite_of(link.source, above)
        near += suite[: suite.index(above)]
    return [Delete(idle[one], one) for one in dict.fromkeys(near) if one in idle]


def is_displayed(source: Source, statement: ast.stmt) -> bool:
    """Whether it is the expression that ends a notebook cell, whose value a block around it would hide."""
    if not source.is_notebook or not isinstance(statement, ast.Expr) or statement not in source.tree.body:
        return False
    following = source.tree.body[source.tree.body.index(statement) + 1 :][:1]
    is_last = all(source.cell_of(other.lineno) != source.cell_of(statement.lineno) for other in following)
    return is_last and not source.segment(statement).startswith("print(")


def is_too_long_to_indent(statement: ast.stmt) -> bool:
    """A block then goes around the model's call alone."""
    return (statement.end_lineno or statement.lineno) - statement.lineno >= 25


def with_neighbours_joined(repairs: Sequence[list[Edit]]) -> list[list[Edit]]:
    """The same repairs, with one `with` block for statements that follow each other."""
    blocks = {edit for edits in repairs for edit in edits if isinstance(edit, Enclose)}
    runs: list[list[Enclose]] = []
    for block in sorted(blocks, key=lambda block: (block.source.path, block.nodes[0].lineno)):
        if runs and _follows(block, runs[-1][-1]):
            runs[-1].append(block)
        else:
            runs.append([block])
    joined: dict[Edit, Edit] = {
        block: replace(block, nodes=tuple(node for part in run for node in part.nodes)) for run in runs for block in run
    }
    return [[joined.get(edit, edit) for edit in edits] for edits in repairs]


def _follows(block: Enclose, earlier: Enclose) -> bool:
    source, first, last = block.source, block.nodes[0], earlier.nodes[-1]
    suite = suite_of(source, first)
    is_next = suite[: suite.index(first)][-1:] == [last]
    return is_next and block.header == earlier.header and source.cell_of(first.lineno) == source.cell_of(last.lineno)
