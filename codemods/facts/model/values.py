"""The facts about one value, at one place, in one chain of calls."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Final, cast

from ...sources.reserved import show_reserved
from .sizes import Dim, Shape, Symbol

if TYPE_CHECKING:
    from ...smoke.result import Contents, Seen
    from ...sources.source import Source
    from .objects import Object
    from .trace import Block, Call, Frame

CPU: Final = "cpu"
GPU: Final = "gpu"  # any accelerator, in at least one configuration of the program
NOT_CONSTANT: Final[Any] = object()
_allocate = object.__new__


class Kind(Enum):
    UNKNOWN = auto()
    TENSOR = auto()
    ARRAY = auto()
    FRAME = auto()
    SERIES = auto()
    INT = auto()
    FLOAT = auto()
    BOOL = auto()
    STR = auto()
    NONE = auto()
    SLICE = auto()
    DEVICE = auto()
    LIST = auto()
    TUPLE = auto()
    SET = auto()
    DICT = auto()
    ITERATOR = auto()
    MODULE = auto()  # an nn.Module
    LOADER = auto()
    DATASET = auto()
    OPTIMIZER = auto()
    SCHEDULER = auto()
    OBJECT = auto()
    FUNCTION = auto()
    CLASS = auto()
    NAMESPACE = auto()  # one of the project's Python modules
    LIBRARY = auto()  # something in a library; `constant` is its full name

    # Members are singletons, and Enum's own hash is slow.
    __hash__ = object.__hash__


ARRAYS: Final = frozenset({Kind.TENSOR, Kind.ARRAY, Kind.FRAME, Kind.SERIES})
NUMBERS: Final = frozenset({Kind.INT, Kind.FLOAT, Kind.BOOL})
SEQUENCES: Final = frozenset({Kind.LIST, Kind.TUPLE, Kind.SET, Kind.ITERATOR})


class Derivation(Enum):
    """How a value comes from its parents."""

    ALIAS = auto()  # the same object: through a name, an argument, an attribute or a container
    SPREAD = auto()  # the same object, out of `*args` or `**kwargs`
    COPY = auto()  # the same numbers: clone, detach, contiguous
    MOVE = auto()  # to a device, perhaps with a cast
    CAST = auto()
    CONVERT = auto()  # between list, frame, array and tensor
    ROWS = auto()  # some rows, or rows joined: only the first size changes
    ITEM = auto()  # one row: the first dim is gone
    STACK = auto()  # rows stacked or collated: there is a new first dim
    MATH = auto()  # element by element
    RESHAPE = auto()  # the same numbers, or some of them, in another layout
    JOIN = auto()  # any one of the parents, by branch
    CARRY = auto()  # the parent in a loop's first pass, and what the loop made of it after that
    OTHER = auto()

    __hash__ = object.__hash__


SAME_OBJECT: Final = frozenset({Derivation.ALIAS, Derivation.SPREAD, Derivation.JOIN, Derivation.CARRY})
SAME_LAYOUT: Final = SAME_OBJECT | {
    Derivation.COPY,
    Derivation.MOVE,
    Derivation.CAST,
    Derivation.CONVERT,
    Derivation.ROWS,
    Derivation.ITEM,
    Derivation.STACK,
}
"""Derivations that keep the numbers and every dim but the first."""
SAME_NUMBERS: Final = SAME_LAYOUT | {Derivation.RESHAPE}


class Value:
    """Each fact is None where it is unknown. `parents`, `children` and `uses` link values into the data flow."""

    __slots__ = (
        "block",
        "call",
        "children",
        "constant",
        "contents",
        "derivation",
        "device",
        "dtype",
        "expression",
        "frame",
        "graph",
        "kind",
        "maybe_none",
        "object",
        "parents",
        "seen",
        "shape",
        "size",
        "time",
        "uses",
    )  # fmt: skip

    def __init__(
        self,
        kind: Kind = Kind.UNKNOWN,
        derivation: Derivation = Derivation.OTHER,
        parents: tuple[Value, ...] = (),
        object: Object | None = None,
        constant: Any = NOT_CONSTANT,
        size: Symbol | None = None,
        device: str | None = None,
        dtype: str | None = None,
        shape: Shape | None = None,
        graph: bool | None = None,
        contents: Contents | None = None,
    ) -> None:
        self.kind, self.derivation, self.parents = kind, derivation, parents
        self.object = object  # the object behind it, shared by all its aliases
        self.constant = constant  # proved by the text, never taken from a run
        self.size = size  # of an int that is not constant
        self.device = device  # where a tensor is, or what a device or a string names
        self.dtype, self.shape = dtype, shape
        self.graph, self.contents = graph, contents
        self.maybe_none = False
        self.seen: tuple[Seen, ...] = ()  # what a run saw at this very place
        self.call: Call | None = None  # the call or operator that gave it
        self.children: list[Value] = []
        self.uses: tuple[Call, ...] = ()  # the library calls and operators that read it
        self.expression: ast.expr | None = None  # see `node`, which also serves values that have none
        self.frame: Frame | None = None
        self.block: Block | None = None
        self.time = 0
        for parent in parents:
            parent.children.append(self)

    def derive(self, derivation: Derivation, **changes: Any) -> Value:
        """A value with the same facts, but for `changes`."""
        child = self.alias(derivation)
        child.object = child.size = None
        child.constant, child.maybe_none = NOT_CONSTANT, False
        for name, fact in changes.items():
            setattr(child, name, fact)
        return child

    def alias(self, derivation: Derivation = Derivation.ALIAS) -> Value:
        # Half of all values are made here, and going through `__init__` would take three times as long.
        child = _allocate(Value)
        child.kind, child.derivation, child.parents = self.kind, derivation, (self,)
        child.object, child.constant, child.size = self.object, self.constant, self.size
        child.device, child.dtype, child.shape = self.device, self.dtype, self.shape
        child.graph, child.contents, child.maybe_none = self.graph, self.contents, self.maybe_none
        child.call = child.expression = child.frame = child.block = None
        child.seen = child.uses = ()
        child.children, child.time = [], 0
        self.children.append(child)
        return child

    def become(self, other: Value) -> None:
        """Turn a placeholder into an alias of `other`, for all who hold it."""
        for fact in (
            "kind",
            "object",
            "constant",
            "size",
            "maybe_none",
            "device",
            "dtype",
            "shape",
            "graph",
            "contents",
        ):
            setattr(self, fact, getattr(other, fact))
        self.derivation, self.parents = Derivation.ALIAS, (other,)
        other.children.append(self)

    def locate(self, node: ast.expr, frame: Frame, block: Block | None, time: int) -> None:
        self.expression, self.frame, self.block, self.time = node, frame, block, time

    @property
    def is_written(self) -> bool:
        """Whether an expression stands for it. Values inside a library call have none."""
        return self.expression is not None

    @property
    def written(self) -> Value:
        """This value, or the nearest one that has an expression: where it goes, else where it came from."""
        if self.expression is not None:
            return self
        if self.call is not None and self.call.result.is_written:
            return self.call.result
        onward = self.downstream(lambda child: child.derivation in SAME_OBJECT)
        return next((value for way in (onward, self.upstream()) for value in way if value.is_written), self)

    @property
    def node(self) -> ast.expr:
        return self.expression or cast("ast.expr", self.written.expression)

    @property
    def source(self) -> Source:
        return cast("Frame", self.written.frame).source

    @property
    def is_constant(self) -> bool:
        # `os.environ.?` is some item of a library's table, not one that the text names.
        return self.constant is not NOT_CONSTANT and (self.kind is not Kind.LIBRARY or "?" not in self.constant)

    @property
    def integer(self) -> int | None:
        return self.constant if self.kind is Kind.INT and self.is_constant else None

    @property
    def dim(self) -> Dim:
        """An int, as a size."""
        return self.size if self.integer is None else self.integer

    @property
    def is_all_zero(self) -> bool:
        return self.contents is not None and self.contents.minimum == self.contents.maximum == 0

    @property
    def rank(self) -> int | None:
        return None if self.shape is None else len(self.shape)

    def upstream(self, follows: Callable[[Value], bool] | None = None) -> Iterator[Value]:
        """This value and all that it comes from, nearest first, going on only past values that `follows` accepts."""
        return walk([self], lambda value: value.parents if follows is None or follows(value) else ())

    def downstream(self, follows: Callable[[Value], bool] | None = None) -> Iterator[Value]:
        """This value and all that comes from it, nearest first, as far as `follows` accepts them."""
        return walk([self], lambda value: [child for child in value.children if follows is None or follows(child)])

    def origins(self, derivations: frozenset[Derivation] = SAME_OBJECT) -> list[Value]:
        """Where it began, before any of `derivations`."""
        values = self.upstream(lambda value: value.derivation in derivations)
        return [value for value in values if value.derivation not in derivations or not value.parents]

    def __str__(self) -> str:
        if not self.written.is_written:
            return "a value"
        return quoted(self.source.segment(self.node))

    def __repr__(self) -> str:
        facts = (self.device, self.dtype, self.shape, self.constant if self.is_constant else None)
        return f"<{self.kind.name} {self} {self.derivation.name} {' '.join(str(f) for f in facts if f is not None)}>"


def quoted(code: str, limit: int = 48) -> str:
    """Code, as a message shows it."""
    line = " ".join(show_reserved(code).split())
    if len(line) <= limit:
        return f"`{line}`"
    whole_words = re.sub(r"\.?\w+$|\W$", "", line[: limit - 2]).rstrip(" .")
    return f"`{whole_words or line[: limit - 3]}...`"


def walk(starts: Iterable[Value], onward: Callable[[Value], Iterable[Value]]) -> Iterator[Value]:
    """`starts` and all that `onward` leads to, nearest first."""
    queue = [*dict.fromkeys(starts)]
    visited = {*queue}
    for value in queue:
        yield value
        for other in onward(value):
            if other not in visited:
                visited.add(other)
                queue.append(other)


_CONSTANT_KINDS = {bool: Kind.BOOL, int: Kind.INT, float: Kind.FLOAT, str: Kind.STR, type(None): Kind.NONE}


def constant(value: object, *parents: Value) -> Value:
    kind = _CONSTANT_KINDS.get(type(value))
    return Value(kind, Derivation.OTHER, parents, None, value) if kind else Value(Kind.OBJECT, parents=parents)


def from_dim(dim: Dim, *parents: Value) -> Value:
    return constant(dim, *parents) if isinstance(dim, int) else Value(Kind.INT, parents=parents, size=dim)


def library_name(name: str) -> Value:
    return Value(Kind.LIBRARY, Derivation.OTHER, (), None, name)
