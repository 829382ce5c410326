"""The ways of adding to a total or a history: `+=`, `append`, `torch.cat`, a comprehension."""

from __future__ import annotations

import ast
import sys
from collections.abc import Iterator
from typing import NamedTuple

from ...sources.source import Source
from ..model.objects import contained_in
from ..model.slices import influence, same_object
from ..model.trace import Block, Call, Event, Store
from ..model.values import NUMBERS, SAME_OBJECT, Derivation, Kind, Value
from ..program import Program
from ..tables import ops
from .order import backwards_from, during, inside, repeats

_CONCATENATIONS = ops.JOINS - {"stack"}
_ADDS = {"append", "appendleft", "extend", "insert", "add_"}


class Addition(NamedTuple):
    event: Event
    holder: ast.expr
    earlier: Value  # the holder, as it was before
    terms: list[Value]


def terms_of(node: ast.expr) -> Iterator[ast.expr]:
    """What an expression adds up, joins or chooses between."""
    queue = [node]
    for one in queue:
        match one:
            case ast.BinOp(left, _, right) | ast.IfExp(_, left, right):
                queue += [left, right]
            case ast.List(items) | ast.Tuple(items):
                queue += items
            case ast.Call(ast.Attribute(_, name), [ast.List(items) | ast.Tuple(items), *_]) if name in _CONCATENATIONS:
                queue += items
            case _:
                yield one


def _value_of(program: Program, node: ast.expr, event: Event) -> Value | None:
    """What an expression of the event's own statement stood for."""
    return next((v for v in backwards_from(program.values_at(node), event.time) if v.frame is event.frame), None)


def additions(program: Program, loop: Block) -> Iterator[Addition]:
    """Those in a loop, at any depth, in order."""
    for event in inside(program.events, loop):
        if isinstance(event, Store):
            if isinstance(event.node, ast.Subscript) or _may_add(event.statement):
                yield from _added_by(program, event)
        elif isinstance(event, Call) and event.op in _ADDS and event.receiver is not None:
            match event.node:
                case ast.Call(ast.Attribute(holder)):
                    yield Addition(event, holder, event.receiver, list(contained_in(*event.args)))
        elif isinstance(event, Call) and event.op == "backward":
            yield from _collected(program, event)


def _may_add(statement: ast.stmt) -> bool:
    value = getattr(statement, "value", None)
    is_join = isinstance(value, ast.Call) and getattr(value.func, "attr", "") in _CONCATENATIONS
    return is_join or isinstance(statement, ast.AugAssign) or isinstance(value, (ast.BinOp, ast.IfExp, ast.Tuple))


def _collected(program: Program, backward: Call) -> Iterator[Addition]:
    """`[step(batch) for batch in loader]`."""
    for loop in repeats(backward):
        if isinstance(loop.node, (ast.ListComp, ast.GeneratorExp)):
            made = during(program.values_at(loop.node), loop.end, sys.maxsize)
            terms = contained_in(*inside(program.values_at(loop.node.elt), loop))
            if made and (link := backward.seen_from(loop.frame)):
                yield Addition(link, loop.node, made[0], list(terms))


def _is_read_of(own: ast.expr, term: ast.expr, source: Source) -> bool:
    match own, term:
        case ast.Subscript(table, key), ast.Call(ast.Attribute(owner, "get"), [given, *_]):
            return _is_read_of(table, owner, source) and _is_read_of(key, given, source)
    return type(own) is type(term) and source.segment(own) == source.segment(term)


def _added_by(program: Program, store: Store) -> Iterator[Addition]:
    """`total += x`, `total = 0.9 * total + x` or `history[step] = x`."""

    def values(*nodes: ast.expr) -> list[Value]:
        return list(filter(None, (_value_of(program, node, store) for node in nodes)))

    match store.statement:
        case ast.AugAssign(own, ast.Add() | ast.Sub(), added) if own is store.node:
            seen = (value for value in backwards_from(program.values_at(own), store.time) if value.frame is store.frame)
            # A name stands for the new total too.
            before = next(value for value in seen if value is not store.value)
            yield Addition(store, own, before, list(contained_in(*values(added))))
        case ast.Assign([own], added):
            if isinstance(own, ast.Tuple) and isinstance(added, ast.Tuple) and len(own.elts) == len(added.elts):
                own, added = next(
                    (pair for pair in zip(own.elts, added.elts, strict=True) if pair[0] is store.node), (own, added)
                )
            if own is not store.node:
                return
            terms = list(terms_of(added))
            itself = [term for term in terms if _is_read_of(own, term, store.source)]
            if earlier := values(*itself):
                others = (term for term in (*terms, *_first_terms(store, own)) if term not in itself)
                yield Addition(store, own, earlier[0], values(*others))
            elif isinstance(own, ast.Subscript) and store.owner and any(map(_is_position, values(own.slice))):
                yield Addition(store, own.value, store.owner, list(contained_in(*values(added))))


def _is_position(index: Value) -> bool:
    """A number that changes, or a key that is made from one. A remainder names the same few places again."""
    parts = list(influence.upstream(index)) if index.kind in (Kind.STR, Kind.TUPLE) else [index]
    numbers = [part for part in parts if part.kind is Kind.INT and not part.is_constant]
    made = (origin.expression for number in numbers for origin in number.origins())
    return bool(numbers) and not any(isinstance(getattr(node, "op", None), ast.Mod) for node in made)


def _first_terms(store: Store, own: ast.expr) -> Iterator[ast.expr]:
    """The `x` of `if mean is None: mean = x`, where this store is in the `else`."""
    match store.block and store.block.node:
        case ast.If(_, [ast.Assign([other], first)], [_, *_]) if _is_read_of(own, other, store.source):
            yield first


def began_as_a_number(program: Program, value: Value) -> bool:
    """A running total, or `loss = 0` before a loop that sets it. An empty loader leaves either a number."""
    terms = value.upstream(
        lambda one: one.derivation in SAME_OBJECT or bool(one.call and one.call.op in ops.ARITHMETIC)
    )
    same = set(same_object.upstream(value))
    ended = (store for store in program.stores if store.loops and store.loops[0].end < value.time)
    is_set_in_a_loop = any(one.value in same and one.previous and one.previous.kind in NUMBERS for one in ended)
    return is_set_in_a_loop or any(map(_starts_a_total, terms))


def _starts_a_total(value: Value) -> bool:
    is_carried = value.derivation is Derivation.CARRY and value.parents[0].kind in NUMBERS
    return is_carried or (value.call is not None and value.call.name == "builtins.sum")
