"""Whether a part of a loop gives the same thing in every pass."""

from __future__ import annotations

import ast
from collections.abc import Callable, Collection, Sequence
from functools import cached_property

from codemods.facts.model.objects import held_by
from codemods.facts.model.values import ARRAYS
from codemods.facts.project.syntax import COMPREHENSIONS, names_read
from codemods.rules import Block, Call, Derivation, Event, Frame, Kind, Program, Store, Value, instance_of, same_memory

from . import _files as files
from . import _purity as effects
from ._footprint import Footprint, is_mutable

_OPTIMIZING = (Kind.OPTIMIZER, Kind.SCHEDULER)


class Work:
    """What some statements or expressions of a loop's body do, with all that they call."""

    def __init__(self, program: Program, loop: Block, parts: Sequence[ast.AST], helper: Frame | None = None) -> None:
        """`helper` is the function that holds `parts`, if the loop's own body does not."""
        self._program, self.loop, self._home = program, loop, helper or loop.frame
        self.parts = parts
        self.nodes = {node for part in parts for node in ast.walk(part)}
        self.events = [event for event in loop.events if self._includes(event.seen_from(self._home))]
        self.calls = [event for event in self.events if isinstance(event, Call)]
        self._frames = {call.body for call in self.calls if call.body}

    def _includes(self, own: Event | None) -> bool:
        # A `for` draws its items at the node of what it loops over, but that is no part of building it.
        return own is not None and own.node in self.nodes and not self._is_draw(own)

    def _is_draw(self, own: Event) -> bool:
        return own.statement not in self.nodes and any(loop.node is own.statement for loop in own.loops)

    @cached_property
    def values(self) -> set[Value]:
        """All that it reads or makes."""
        nodes = self.nodes.union(*(ast.walk(frame.node) for frame in self._frames))
        found = (value for node in nodes if isinstance(node, ast.expr) for value in self._program.values_at(node))
        frames = {self._home, *self._frames}
        return {value for value in found if value.frame in frames and self.loop.start < value.time < self.loop.end}

    @cached_property
    def results(self) -> list[Store]:
        """The variables and attributes that it sets, and that outlive it."""
        stores = (event for event in self.events if isinstance(event, Store))
        return [
            store
            for store in stores
            if (not self._made(store.owner) if store.owner else store.scope not in self._frames)
            and not is_comprehension_variable(store)
        ]

    def _made(self, value: Value) -> bool:
        """Whether this object came to be in the work."""
        obj = instance_of(value)
        if obj is not None and obj.made is not None and value.kind not in ARRAYS:
            return obj.made in self.calls
        views = (
            Derivation.ALIAS,
            Derivation.SPREAD,
            Derivation.JOIN,
            Derivation.CARRY,
            Derivation.ROWS,
            Derivation.ITEM,
            Derivation.RESHAPE,
        )
        origins = value.origins(frozenset(views))
        return all(one in self.values and (one.kind is not Kind.UNKNOWN or one.call is not None) for one in origins)

    def is_repeatable(self, *, but: Collection[Call] = ()) -> bool:
        """Whether doing it again gives the same and changes nothing, so long as what it reads stays the same."""
        # An optimizer makes a list of its parameters at once.
        kept = [store.value for store in self.results if store.value.kind not in _OPTIMIZING]
        if any(store.name is None for store in self.results) or any(map(effects.runs_out, held_by(*kept))):
            return False
        kept += (call.result for call in self.calls if call.result.kind is Kind.LOADER)
        parts = effects.with_captured(part for value in kept if value.object for part in value.object.parts())
        if any(_is_changed_by_use(part) and self._made(part) for part in parts):
            return False  # it starts again in each pass, and would run on
        return all(call in but or self._is_pure(call) for call in self.calls) and self._saw_every_call()

    def _saw_every_call(self) -> bool:
        """The arm for a machine with no GPU is not followed, so it must do nothing that the other does not."""
        calls = [node for node in self.nodes if isinstance(node, ast.Call)]
        unseen = {call for call in calls if not self._program.values_at(call)}
        later = (node for node in self.nodes if isinstance(node, (ast.Lambda, ast.Raise, *COMPREHENSIONS)))
        unseen -= {inner for node in later for inner in ast.walk(node)} if unseen else set()
        if not unseen:
            return True
        seen = [call for call in calls if self._program.values_at(call)]
        functions = {ast.dump(call.func) for call in seen}
        return all(ast.dump(call.func) in functions for call in unseen) and names_read(*unseen) <= names_read(*seen)

    def _is_pure(self, call: Call) -> bool:
        if not call.name or isinstance(call.statement, ast.Raise):
            return call.modelled or bool(call.name)
        if not all(map(self._made, filter(is_mutable, effects.changed_by(call)))):
            return False
        if any(effects.is_open_file(value) and not self._made(value) for value in call.inputs):
            return False
        generator = effects.generator_of(call)
        if generator is not None and self._made(generator):
            # How it was seeded is judged where it was made. A loader or a sampler would keep it, and use it up.
            return not call.op.endswith(("Loader", "Sampler", "__init__")) and call.op != "seed"
        if effects.may_be_random(call):
            return False
        if files.reads_files(call):
            is_written = any(files.may_change_files(other, call) for other in self.loop.calls)
            return not is_written and not files.may_be_fed(self._program, self.loop, self.calls)
        return effects.is_plain_function(call) or effects.only_prints(call) or self._works_on_own_data(call)

    def _works_on_own_data(self, call: Call) -> bool:
        """Any method of what the work has itself read or computed, such as a line of a file."""
        if call.receiver is None or not effects.is_plain_method(call):
            return False
        behind = call.receiver.upstream(lambda one: not (one.call and files.reads_files(one.call)))
        return all(
            one.kind is not Kind.UNKNOWN or one.time == 0 or one in self.values for one in behind
        ) and self._made(call.receiver)

    def is_left_alone(self, *, harmless: Callable[[Event], bool] = lambda _: False) -> bool:
        """Whether the rest of the loop changes nothing that the work reads or makes."""
        own = set(self.events)
        followed = (call.node for call in self.calls if call.body is not None and isinstance(call.node, ast.Call))
        passed_on = {
            node
            for call in followed
            for node in (*call.args, *(keyword.value for keyword in call.keywords if keyword.arg))
        }
        footprint = Footprint(self.values, passed_on)
        if any(effects.runs_out(value) and not self._made(value) for value in footprint.held):
            return False
        if any(map(_is_rate, self.values)):
            return False
        rest = [event for event in self.loop.events if event not in own and not harmless(event)]
        return not any(footprint.is_changed_by(event) or self._loses_variable_to(event) for event in rest)

    def reads_weights(self) -> bool:
        """Whether it reads what an optimizer changes unseen."""
        return any(
            value.graph or (value.kind in (Kind.TENSOR, Kind.UNKNOWN) and _is_part_of_module(value))
            for value in self.values
        )

    @cached_property
    def _outer_names(self) -> set[tuple[Frame, str]]:
        """The variables that its functions read from outside themselves."""
        helpers = {self._home} - {self.loop.frame}
        return {
            (scope, value.node.id)
            for value in self.values
            if isinstance(value.node, ast.Name) and value.frame in self._frames | helpers
            if (scope := next((s for s in value.frame.scopes() if value.node.id in s.history), None))
            if scope not in helpers
        }

    def _loses_variable_to(self, event: Event) -> bool:
        if not isinstance(event, Store) or event.name is None:
            return False
        if event.owner is not None:  # `settings.SIZE = ...`, which that module's functions read as a global
            return event.owner.kind is Kind.NAMESPACE and any(name == event.name for _, name in self._outer_names)
        return (event.scope, event.name) in self._outer_names


def is_comprehension_variable(store: Store) -> bool:
    return any(isinstance(loop.node, ast.expr) and loop.frame is store.scope for loop in store.loops)


def _is_changed_by_use(value: Value) -> bool:
    tests = (effects.is_generator, effects.keeps_state, effects.runs_out, effects.is_open_file)
    return any(test(value) for test in tests)


def _is_rate(value: Value) -> bool:
    """An entry of an optimizer's groups, which a scheduler changes unseen."""
    holders = value.upstream() if value.kind is Kind.DICT or isinstance(value.expression, ast.Subscript) else ()
    return any(one.kind is Kind.OPTIMIZER for one in holders)


def _is_part_of_module(value: Value) -> bool:
    return any(parent.kind is Kind.MODULE for one in same_memory.upstream(value) for parent in one.parents)


def is_loop_invariant(value: Value, loop: Block, *, harmless: Callable[[Event], bool] = lambda _: False) -> bool:
    """Whether a value that is used somewhere in `loop`, however deep, is the same in every pass."""
    inside = list(value.upstream(lambda one: not 0 < one.time < loop.start))
    for one in inside:
        is_counter = one.call is None and any(counter in one.children for counter in counters_of(loop))
        call = one.call if one.time > loop.start else None
        is_new = call is not None and call.name and (effects.may_be_random(call) or not effects.is_plain_function(call))
        if one.derivation is Derivation.CARRY or is_counter or is_new:
            return False
    footprint = Footprint([one for one in inside if one.is_written])
    return not any(footprint.is_changed_by(event) for event in loop.events if not harmless(event))


def is_invariant(work: Work) -> bool:
    return work.is_repeatable() and work.is_left_alone() and not work.reads_weights()


def variable_stores(loop: Block) -> list[Store]:
    scopes = list(loop.frame.scopes())
    stores = (event for event in loop.events if isinstance(event, Store) and event.scope in scopes)
    return [store for store in stores if not is_comprehension_variable(store)]


def varies(value: Value, loop: Block) -> bool:
    """Whether it is known to be worked out from the number of the pass."""
    counters = counters_of(loop)
    return any(
        one in counters or (one.derivation is Derivation.CARRY and one.block is loop) for one in value.upstream()
    )


def counters_of(loop: Block) -> list[Value]:
    """What a `for` binds in each pass."""
    stores = (event for event in loop.events if isinstance(event, Store))
    return [store.value for store in stores if store.statement is loop.node and store.block is loop]
