"""Running totals that do not run."""

from __future__ import annotations

import ast
import sys
from collections.abc import Iterator
from typing import NamedTuple

from codemods.facts.model.values import NUMBERS, SAME_OBJECT
from codemods.facts.project.syntax import parent_of
from codemods.facts.queries.additions import terms_of
from codemods.facts.queries.order import during, innermost_loop
from codemods.facts.training.model_calls import varies_with
from codemods.facts.training.updates import differentiated, is_periodic_test
from codemods.rules import Block, Derivation, Kind, Program, Store, Value, same_binding, same_object, within

_AS_NUMBER = ("{}.item()", "float({})", "{}.detach()", "{}.data", "{}.data[0]", "{}.detach().item()", "{}.cpu().item()")


class LostTotal(NamedTuple):
    start: Store  # at zero
    loss: Store  # the assignment that loses what was added so far; `start` if that is in the loop
    addition: Store | None


def _place(store: Store) -> tuple[object, str | None]:
    return store.scope or (store.owner and store.owner.object), store.name


def lost_totals(program: Program) -> Iterator[LostTotal]:
    if not program.loops or not program.ops("forward"):
        return
    by_place: dict[tuple[object, str | None], list[Store]] = {
        _place(store): [] for store in program.stores if _is_zero(store) and store.name is not None
    }
    for store in program.stores:
        if (stores := by_place.get(_place(store))) is not None:
            stores.append(store)
    for stores in by_place.values():
        for start, second, third in zip(stores, stores[1:], [*stores[2:], None], strict=False):
            loop = innermost_loop(second) if _is_zero(start) else None
            if loop is None or loop.frame is not start.frame or not _comes_from_model(second, loop):
                continue
            is_last = third is None or third.time > loop.end
            if start.time > loop.start:
                is_added = isinstance(second.statement, ast.AugAssign) and start.block is second.block is loop
                if is_added and is_last and _is_only_averaged(program, second, loop):
                    yield LostTotal(start, start, second)
            elif isinstance(second.statement, ast.Assign) and not _reads_itself(second):
                if third is not None and not is_last and _adds_itself(program, third):
                    yield LostTotal(start, second, third)
                elif second.block is loop and (
                    _is_only_averaged(program, second, loop)
                    if third is None or is_last
                    else _ends_a_window(second, third, loop)
                ):
                    yield LostTotal(start, second, None)


def _is_zero(store: Store) -> bool:
    value = store.value
    if value.kind is Kind.TENSOR:
        return value.is_all_zero and value.shape in ((), (1,))
    return value.constant == 0 and value.kind in (Kind.INT, Kind.FLOAT)


def _comes_from_model(store: Store, loop: Block) -> bool:
    sources = store.value.upstream(lambda value: not 0 < value.time < loop.start)
    return any(value.call is not None and value.call.op == "forward" for value in sources)


def _reads_itself(store: Store) -> bool:
    nodes = ast.walk(getattr(store.statement, "value", store.statement))
    return any(store.name in (getattr(node, "id", None), getattr(node, "attr", None)) for node in nodes)


def _adds_itself(program: Program, store: Store) -> bool:
    name = ast.unparse(store.node)
    match store.statement:
        case ast.AugAssign(_, ast.Add(), added):
            pass
        case ast.Assign(_, ast.BinOp(left, ast.Add(), added)) if ast.unparse(left) == name:
            pass
        case _:
            return False
    terms = {ast.unparse(term) for term in terms_of(added)}
    is_number = not terms.isdisjoint(form.format(name) for form in _AS_NUMBER)
    is_scaled = ast.unparse(added) == name or (name in terms and isinstance(getattr(added, "op", None), ast.Mult))
    return is_number or (is_scaled and store.value not in differentiated(program))


def _is_only_averaged(program: Program, store: Store, loop: Block) -> bool:
    """Whether nothing in the loop reads it, and it is then divided by a number of batches or rows, or scheduled on."""
    _, *reads = same_object.downstream(store.value)
    reads = [value for value in reads if value.is_written]
    if any(value.time < loop.end for value in reads):
        return False
    if any(use.name == "Scheduler.step" for read in reads for use in read.uses):
        return True
    divisors = ((read, node) for read in reads if (node := _divisor(read)) is not None)
    values = (value for read, node in divisors for value in during(program.values_at(node), read.time, sys.maxsize)[:1])
    return any(
        _counts_passes(origin, loop) for value in values for origin in value.origins(SAME_OBJECT - {Derivation.CARRY})
    )


def _ends_a_window(store: Store, reset: Store, loop: Block) -> bool:
    """Whether it is only read every so many passes, to be divided and set to zero again."""
    window = reset.block
    if not _is_zero(reset) or window is None or window is loop or not is_periodic_test(window.subject):
        return False
    _, *reads = same_binding.downstream(store.value)
    reads = [value for value in reads if value.is_written and within(value, loop)]
    return all(within(value, window) for value in reads) and any(map(_divisor, reads))


def _divisor(read: Value) -> ast.expr | None:
    """The `n` of `read / n`, `100 * read / n` or `read /= n`."""
    node: ast.AST = read.node
    while True:
        match above := parent_of(read.source, node):
            case ast.BinOp(left, ast.Div(), right) | ast.AugAssign(left, ast.Div(), right) if left is node:
                return right
            case ast.BinOp(_, ast.Mult(), _) | ast.Call(ast.Name("float")):
                node = above
            case _:
                return None


def _counts_passes(value: Value, loop: Block) -> bool:
    """A length that is not the last batch's, the loop's index, or a count that the loop keeps."""
    if value.call is not None and value.call.name == "builtins.len":
        return not any(within(one, loop) for one in value.call.args[0].upstream())
    sources = list(value.upstream(lambda one: one.kind is not Kind.TENSOR))
    if value.kind is Kind.INT and all(one.kind is not Kind.TENSOR for one in sources) and varies_with(sources, loop):
        return True
    return any(one.derivation is Derivation.CARRY and one.kind in NUMBERS and one.block is loop for one in sources)
