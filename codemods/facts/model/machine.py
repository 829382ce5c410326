"""The state of an analysis, and the operations that the interpreter and the library's models share."""

from __future__ import annotations

import ast
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Literal, NamedTuple

from ...sources.source import Source
from ..project.workspace import Workspace
from .evidence import Evidence
from .objects import Class, Function, Instance
from .trace import Block, Call, Event, Frame, Store, blocks_since
from .values import CPU, Kind, Value

Node = ast.expr | ast.stmt
_NO_STATEMENT = ast.Pass(lineno=1, col_offset=0, end_lineno=1, end_col_offset=0)


class CutShort(NamedTuple):
    """The first place in a file at which a budget kept the analysis from code that may matter."""

    source: Source
    node: Node
    why: str


class _Visit:
    def __init__(self, machine: Machine, block: Block) -> None:
        self.machine, self.block = machine, block

    def __enter__(self) -> Block:
        return self.block

    def __exit__(self, *_: object) -> None:
        self.machine.block, self.block.end = self.block.parent, self.machine.tick()


class Machine(ABC):
    def __init__(self, script: Source, workspace: Workspace, evidence: Evidence | None) -> None:
        self.script, self.workspace, self.evidence = script, workspace, evidence
        self.frame = Frame(script, script.tree)
        self.block: Block | None = None
        self.time = 0
        self.grad_enabled: bool | None = True
        self.default_dtype: str | None = "float32"
        self.default_device: str | None = CPU
        self.has_gpu = True  # until the script hides it
        self.presumes_gpu = False  # a tensor whose device is asked for, and is not known, is on the GPU
        self.speculating = False  # in a function that nothing was seen to call
        self.skimming = False  # in a file that trains nothing: each line is read once, and no other file
        self.excursions = 0  # the ticks spent in calls into such files
        self.libraries: tuple[str, ...] = ()  # how the paths start in packages that many scripts share
        self.is_module = False  # the script is read as a module of other programs

        self.events: list[Event] = []
        self.calls: list[Call] = []
        self.stores: list[Store] = []
        self.loops: list[Block] = []
        self.values_at: dict[ast.expr, list[Value]] = {}
        self.modules: dict[Path, Frame] = {}
        self.functions: list[Function] = []
        self.instances: dict[Class, list[Instance]] = {}
        self.entered: dict[ast.AST, int] = {}  # how often each function was analysed
        self.skipped: set[ast.AST] = set()  # functions with a call that was not followed
        self.specialised: set[ast.AST] = set()  # functions with a branch that the type of a value ruled out
        self.cut_short: dict[Path, CutShort] = {}
        self.reassigned: set[object] = set()  # attribute names and keys that change after they are first set
        self.rebound: dict[str, set[Path]] = {}  # outer variables that do so, and the files that have them
        # An attribute set in a branch is a join of old and new, but for reads in that branch it is the new value.
        self.within_branch: dict[Value, tuple[Value, Block]] = {}

    @abstractmethod
    def evaluate(self, node: ast.expr) -> Value: ...

    @abstractmethod
    def execute(self, suite: Sequence[ast.stmt]) -> bool:
        """Returns whether control can reach the end of `suite`."""

    @abstractmethod
    def assign(self, target: ast.expr, value: Value) -> None: ...

    @abstractmethod
    def invoke(self, callee: Value, args: Sequence[Value], keywords: Mapping[str, Value], node: Node) -> Value: ...

    @abstractmethod
    def attribute(self, owner: Value, name: str, node: Node, *, called: bool = False) -> Value: ...

    @abstractmethod
    def subscript(self, owner: Value, index: Value, node: Node) -> Value: ...

    @abstractmethod
    def element(self, iterable: Value, node: Node) -> Value:
        """Any one of the things that iterating gives."""

    def call_method(self, owner: Value, name: str, args: Sequence[Value], node: Node) -> Value:
        return self.invoke(self.attribute(owner, name, node, called=True), args, {}, node)

    def close_trace(self) -> None:
        """A definition that a rule is the first to ask for is still read, and must not add to the trace."""
        self.events, self.calls, self.stores, self.loops, self.values_at = [], [], [], [], {}

    def tick(self) -> int:
        self.time += 1
        return self.time

    def locate(self, value: Value, node: ast.expr) -> Value:
        """Make `value` the one that `node` stands for here, with whatever a run saw there."""
        if value.expression is not None:
            value = value.alias()
        value.time = self.time = self.time + 1
        value.expression, value.frame, value.block = node, self.frame, self.block
        obj = value.object
        if type(obj) is Instance and (obj.acts_as or obj.disturbed) and value.kind is Kind.UNKNOWN:
            value.kind = obj.acts_as or Kind.UNKNOWN
            if obj.acts_as or value.device == CPU:
                value.device = None
        if node in self.values_at:
            self.values_at[node].append(value)
        else:
            self.values_at[node] = [value]
        if self.evidence is not None and (seen := self.evidence.at(node, self.frame)):
            self.evidence.refine(value, seen)
        return value

    def begin_call(
        self,
        node: Node,
        name: str,
        receiver: Value | None,
        args: Sequence[Value],
        keywords: Mapping[str, Value] | None = None,
        unplaced: Sequence[Value] = (),
    ) -> Call:
        call = Call(name, receiver, [*args], {**keywords} if keywords else {}, [*unplaced])
        self._record(call, node)
        self.calls.append(call)
        if receiver is not None and isinstance(receiver.object, Instance):
            call.receiver_device, call.receiver_dtype = receiver.object.device, receiver.object.dtype
        if self.evidence is not None:
            call.failure = self.evidence.failure_at(node, self.frame)
        return call

    def record_store(
        self,
        target: Node,
        value: Value,
        name: str | None,
        *,
        owner: Value | None = None,
        scope: Frame | None = None,
        previous: Value | None = None,
    ) -> None:
        store = Store(value, name, owner, scope, previous)
        self._record(store, target)
        self.stores.append(store)

    def _record(self, event: Event, node: Node) -> None:
        event.node, event.frame, event.block = node, self.frame, self.block
        event.statement, event.grad_enabled = self.frame.statement or _NO_STATEMENT, self.grad_enabled
        event.time = self.time = self.time + 1
        self.events.append(event)
        if self.block is not None:
            for loop in self.block.loops:
                loop.events.append(event)

    def inside(
        self,
        kind: Literal["loop", "branch", "with", "try"],
        node: Node,
        subject: Value | None = None,
        *,
        taken: bool = True,
        certain: bool = True,
        unrolled: bool = False,
    ) -> AbstractContextManager[Block]:
        """Begin a block, which the `with` statement ends."""
        self.block = Block(kind, node, self.frame, self.block, subject, taken, certain, unrolled, self.tick())
        if kind == "loop":
            self.loops.append(self.block)
        return _Visit(self, self.block)

    def is_conditional(self, since: Block | None = None) -> bool:
        """Whether this point may not be reached, given that `since` was."""
        return self.block is not since and not all(block.certain for block in blocks_since(self.block, since))

    def is_repeated(self, since: Block | None = None) -> bool:
        """Whether a loop of unknown length has begun after `since`."""
        if self.block is None or not self.block.loops:
            return False
        return any(block.kind == "loop" and not block.unrolled for block in blocks_since(self.block, since))
