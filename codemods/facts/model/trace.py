"""What a program does, in order, with its own functions inlined."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from ..tables.effects import NOTHING
from .values import ARRAYS, Kind, Value, quoted

if TYPE_CHECKING:
    from ...smoke.result import Failure
    from ...sources.source import Source
    from .objects import Function


# These classes are made by the hundred thousand, so they spell out constructors that a dataclass would make slowly.


class Frame:
    """One execution of a module, class body or function."""

    def __init__(
        self,
        source: Source,
        node: ast.AST,
        enclosing: Frame | None = None,
        caller: Call | None = None,
        function: Function | None = None,
    ) -> None:
        self.source, self.node, self.function = source, node, function
        self.enclosing = enclosing  # where its free names are looked up
        self.caller = caller  # None for a module, and for a function that nothing was seen to call
        self.receiver: Value | None = None  # `self`
        self.variables: dict[str, Value] = {}
        self.history: dict[str, list[Value]] = {}  # every binding of each name
        self.outer_names: set[str] = set()  # declared global or nonlocal
        self.starred: list[Value] = []  # modules imported with *
        self.statement: ast.stmt | None = None  # the one being executed
        self.returns: list[Value] = []
        self.yields: list[Value] = []
        self.is_generator = False
        # The variables at each `break` and `continue` of the loop being analysed, and how many jumps there have been.
        self.breaks: list[dict[str, Value]] = []
        self.continues: list[dict[str, Value]] = []
        self.jumps = 0
        self.deadline: int | None = None  # see interpreter/effort.py

    def scopes(self) -> Iterator[Frame]:
        frame: Frame | None = self
        while frame is not None:
            yield frame
            frame = frame.enclosing

    def callers(self) -> Iterator[Call]:
        """The calls that led here, innermost first."""
        call = self.caller
        while call is not None:
            yield call
            call = call.frame.caller

    def visible(self, time: int) -> dict[str, Value]:
        """The names that code here could read at `time`, innermost first."""
        found: dict[str, Value] = {}
        shadowed: set[str] = set()
        for scope in self.scopes():
            for name, bindings in scope.history.items():
                for value in () if name in shadowed else reversed(bindings):
                    if value.time <= time:
                        found[name] = value
                        break
            shadowed.update(scope.history)
        return found


class Block:
    """One execution of a loop, branch, `with` or `try`. The chain of `parent`s goes on through callers."""

    def __init__(
        self,
        kind: Literal["loop", "branch", "with", "try"],
        node: ast.stmt | ast.expr,
        frame: Frame,
        parent: Block | None,
        subject: Value | None,
        taken: bool,
        certain: bool,
        unrolled: bool,
        start: int,
    ) -> None:
        self.kind, self.node, self.frame = kind, node, frame
        self.parent = parent
        self.subject = subject  # what a loop iterates over, a branch tests or a `with` enters
        self.taken = taken  # for a branch: the test was true
        self.certain = certain  # it runs whenever its parent does
        self.unrolled = unrolled  # a loop over a few known items, whose body was analysed once for each
        self.start, self.end = start, 0
        self.events: list[Event] = []  # for a loop: all that happens in it, at any depth
        around = parent.loops if parent else ()
        self.loops: tuple[Block, ...] = (self, *around) if kind == "loop" else around  # itself too, innermost first

    @property
    def source(self) -> Source:
        return self.frame.source

    @property
    def calls(self) -> list[Call]:
        return [event for event in self.events if isinstance(event, Call)]


def blocks_around(block: Block | None) -> Iterator[Block]:
    """This block and those that hold it, innermost first."""
    while block is not None:
        yield block
        block = block.parent


def blocks_since(block: Block | None, earlier: Block | None) -> list[Block]:
    """The blocks around `block` that are not also around `earlier`."""
    found = []
    while block is not None and block is not earlier:
        if earlier is not None and earlier.start > block.start:  # a block starts after those that hold it
            earlier = earlier.parent
        else:
            found.append(block)
            block = block.parent
    return found


class Event:
    node: ast.expr | ast.stmt
    statement: ast.stmt  # the innermost one that holds `node`
    frame: Frame
    block: Block | None
    time: int
    grad_enabled: bool | None

    @property
    def source(self) -> Source:
        return self.frame.source

    @property
    def loops(self) -> list[Block]:
        """The loops around it, through its callers too, innermost first."""
        return list(self.block.loops) if self.block else []

    def seen_from(self, frame: Frame) -> Event | None:
        """This event if it is in `frame`, else the call in `frame` that leads to it."""
        return next((event for event in (self, *self.frame.callers()) if event.frame is frame), None)


class Call(Event):
    """A call, an operator, or the reading of an array's attribute.

    `name` is a library function's full name (`torch.cat`, `builtins.len`, `operator.add`), or a method after its
    type (`Tensor.view`, `ndarray.astype`, `list.append`, `Module.eval`, `Optimizer.step`, `?.step` on an unknown
    object). Calling a library layer or loss is `torch.nn.Conv2d.forward`, and any other module `Module.forward`.
    The project's own functions and classes have the name "".
    """

    @cached_property
    def result(self) -> Value:
        """What it gives. This stands in for calls that are never given one, such as an assignment to an item."""
        return Value()

    def __init__(
        self, name: str, receiver: Value | None, args: list[Value], keywords: dict[str, Value], unplaced: list[Value]
    ) -> None:
        self.name = name
        self.op = name.rpartition(".")[2]  # `view` for `x.view(...)`, `cat` for `torch.cat(...)`
        self.receiver, self.args, self.keywords = receiver, args, keywords
        self.unplaced = unplaced  # from a `*` or `**` whose length or keys are unknown
        self.body: Frame | None = None  # the project's function that it ran
        self.skipped: Function | None = None  # or that it would have run, had the analysis followed it
        self.modelled = False  # its effects are known
        self.effects = NOTHING  # otherwise, what it may do to all that it can reach
        self.receiver_device: str | None = None  # where a module was when it was called
        self.receiver_dtype: str | None = None
        self.end = 0
        self.failure: Failure | None = None  # a run raised here
        self.violation: Violation | None = None  # its operands' shapes do not fit

    @property
    def operands(self) -> list[Value]:
        """Positional arguments, after the receiver if it is an array: `x.sum(1)` reads like `torch.sum(x, 1)`."""
        receiver = self.receiver
        is_data = receiver is not None and (receiver.kind in ARRAYS or receiver.kind is Kind.UNKNOWN)
        return [receiver, *self.args] if receiver is not None and is_data else self.args

    @property
    def inputs(self) -> list[Value]:
        """The receiver and every argument."""
        return [*([self.receiver] if self.receiver else []), *self.args, *self.keywords.values(), *self.unplaced]

    def includes(self, other: Event) -> bool:
        """Whether `other` is this call, or happens before it returns."""
        return self.time <= other.time <= self.end

    def argument(self, position: int | None, *keywords: str) -> Value | None:
        return self._pick(self.args, position, keywords)

    def operand(self, position: int | None, *keywords: str) -> Value | None:
        return self._pick(self.operands, position, keywords)

    def _pick(self, positional: list[Value], position: int | None, keywords: tuple[str, ...]) -> Value | None:
        for keyword in keywords:
            if keyword in self.keywords:
                return self.keywords[keyword]
        return positional[position] if position is not None and position < len(positional) else None

    def __str__(self) -> str:
        return quoted(self.source.segment(self.node.func if isinstance(self.node, ast.Call) else self.node))


class Store(Event):
    """A binding of a name, or an assignment to an attribute or item of `owner`. `node` is the target."""

    def __init__(
        self, value: Value, name: str | None, owner: Value | None, scope: Frame | None, previous: Value | None
    ) -> None:
        self.value = value
        self.name = name  # of the variable or attribute
        self.owner = owner
        self.scope = scope  # that holds the variable
        self.previous = previous


class Requirement(Enum):
    SHAPE = auto()
    DTYPE = auto()
    DEVICE = auto()


class Violation(NamedTuple):
    """An operation is given what it cannot take. The facts behind it come from the text or from a run."""

    call: Call
    requirement: Requirement
    operand: Value  # the one that does not fit; for a device, the tensor or module that is on the CPU
    against: Value  # the other operand, or the layer
    complaint: str = ""  # what to say after the operation's name: "takes 3 channels, but gets 1"
    is_certain: bool = True  # False if it holds only for the default values of the script's options


class Located(Protocol):
    """Anything with a place in the code: a value, a call, a loop."""

    @property
    def source(self) -> Source: ...

    @property
    def node(self) -> ast.expr | ast.stmt: ...


@dataclass(frozen=True)
class Spot:
    """A place in the code for which the facts have no value or event."""

    source: Source
    node: ast.expr | ast.stmt


class Note(NamedTuple):
    """Another place that a finding speaks of, and what happens there."""

    at: Located
    message: str
