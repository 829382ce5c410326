"""Objects with identity: what several values can refer to, and what a program can change in place."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from .sizes import Dim
from .values import SEQUENCES, Derivation, Kind, Value

if TYPE_CHECKING:
    from pathlib import Path

    from .summaries import Summary
    from .trace import Block, Call, Frame

_MAY_BE_MODULE = (Kind.MODULE, Kind.UNKNOWN)


@dataclass(eq=False)
class Object:
    """A bare identity. Devices have one, so that their other names can be found."""

    def parts(self) -> Iterable[Value]:
        return ()


@dataclass(eq=False)
class Container(Object):
    """A list, tuple, set, dict or iterator.

    Where it is `exact`, `items` is all that it holds, in order. Otherwise it holds any number of each.
    """

    items: list[Value] = field(default_factory=list)
    exact: bool = True
    keys: dict[object, Value] = field(default_factory=dict)  # a dict's entries with constant keys; `items` has the rest
    length: Dim = None  # where it is not exact
    born: Block | None = None
    makes_lists: bool = False  # it is a `defaultdict(list)`

    def parts(self) -> Iterable[Value]:
        return [*self.items, *self.keys.values()]


@dataclass(eq=False)
class Instance(Object):
    """An object of one of the project's classes, of a library's, or of an unknown one."""

    type: str = ""  # the library class that it is or extends, or the unknown call that gave it
    cls: Class | None = None
    made: Call | None = None
    attributes: dict[str, Value] = field(default_factory=dict)
    written_in: dict[str, Block | None] = field(default_factory=dict)
    presumed: dict[object, Value] = field(default_factory=dict)  # attributes and items that were read but never set
    acts_as: Kind | None = None  # what its use, or a run, has shown an unknown object to be
    disturbed: bool = False  # an unknown object that may have been moved in place
    # The rest is for modules.
    device: str | None = None
    dtype: str | None = None
    moved_by: Call | None = None
    layers: Container | None = None  # of a Sequential, ModuleList or ModuleDict
    has_input_hook: bool = False  # something may change its inputs before `forward` sees them
    buffers: frozenset[str] = frozenset()  # attributes that move with it: buffers and parameters

    def parts(self) -> Iterable[Value]:
        return [*self.attributes.values(), *(self.layers.parts() if self.layers else ())]

    def setting(self, name: str) -> Any:
        """An attribute's value, if it is constant, or a tuple of constants; else None."""
        value = self.attributes.get(name)
        return None if value is None else literal(value)

    def submodules(self) -> Iterator[Instance]:
        """Itself and every module registered in it, which excludes those in plain lists."""
        queue, visited = [self], {self}
        for module in queue:
            yield module
            for part in module.parts():
                for option in options_of(part) if part.object else ():
                    obj = option.object
                    if isinstance(obj, Instance) and option.kind in _MAY_BE_MODULE and obj not in visited:
                        queue.append(obj)
                        visited.add(obj)


@dataclass(eq=False)
class Function(Object):
    node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
    closure: Frame
    defaults: dict[str, Value | ast.Constant] = field(default_factory=dict)  # a constant waits until it is needed
    decorators: tuple[str, ...] = ()  # library names; "" for one of the project's
    has_unseen_wrapper: bool = False  # a decorator of the project's that could not be followed
    owner: Class | None = None
    summary: Summary | None = None  # see `summary_of`


@dataclass(eq=False)
class Method(Object):
    """A function with arguments bound to it: a method's `self`, or those of a `partial`."""

    function: Value
    args: tuple[Value, ...] = ()
    keywords: dict[str, Value] = field(default_factory=dict)

    def parts(self) -> Iterable[Value]:
        return [*self.args, *self.keywords.values()]


@dataclass(eq=False)
class LibraryMethod(Object):
    """A method that the project does not define, read off its object and not yet called."""

    receiver: Value
    name: str


@dataclass(eq=False)
class Super(Object):
    receiver: Value
    after: Class


@dataclass(eq=False)
class Lazy(Object):
    """An iterator such as `enumerate(loader)`, whose items are worked out where they are drawn."""

    next: Callable[[ast.expr | ast.stmt], Value]
    over: tuple[Value, ...] = ()
    length: Dim = None

    def parts(self) -> Iterable[Value]:
        return self.over


@dataclass(eq=False)
class Class(Object):
    node: ast.ClassDef
    frame: Frame  # of its body
    order: list[Class] = field(default_factory=list)  # itself, then its bases in the project
    library_base: str = ""  # "?" if a base is unknown
    fields: list[str] | None = None  # of a dataclass or NamedTuple

    def find(self, name: str, after: Class | None = None) -> Value | None:
        order = self.order[self.order.index(after) + 1 :] if after in self.order else self.order
        return next((cls.frame.variables[name] for cls in order if name in cls.frame.variables), None)


@dataclass(eq=False)
class Namespace(Object):
    """A module or package of the project, or one name in it. It is only analysed when something reads it."""

    path: Path
    member: str | None = None
    frame: Frame | None = None  # once it has been read


@dataclass(eq=False)
class Choice(Object):
    """One of several objects, by branch."""

    options: list[Value]

    def parts(self) -> Iterable[Value]:
        return self.options


def options_of(value: Value) -> list[Value]:
    return value.object.options if isinstance(value.object, Choice) else [value]


def instance_of(value: Value | None) -> Instance | None:
    return value.object if value is not None and isinstance(value.object, Instance) else None


def made_by(value: Value | None) -> Call | None:
    """The call that made the object behind a value."""
    obj = instance_of(value)
    return obj.made if obj is not None else None


def defines(value: Value, method: str) -> bool:
    """Whether it is an object of one of the project's classes that has this method."""
    obj = value.object
    return isinstance(obj, Instance) and obj.cls is not None and obj.cls.find(method) is not None


def container_of(value: Value | None) -> Container | None:
    return value.object if value is not None and isinstance(value.object, Container) else None


def exact_items(value: Value | None) -> list[Value] | None:
    """The items of a sequence, if they are all known."""
    if value is None or value.kind not in SEQUENCES or not isinstance(value.object, Container):
        return None
    return value.object.items if value.object.exact else None


def length_of(value: Value) -> Dim:
    obj = value.object.layers if isinstance(value.object, Instance) else value.object
    if isinstance(obj, Container):
        return len(obj.items) + len(obj.keys) if obj.exact else obj.length
    if isinstance(obj, Lazy):
        return obj.length
    return value.shape[0] if value.shape else None


def literal(value: Value) -> Any:
    """A constant or a tuple of constants; else None."""
    if value.is_constant:
        return value.constant
    items = exact_items(value)
    if items is None or not all(item.is_constant for item in items):
        return None
    return tuple(item.constant for item in items)


def sequence(
    kind: Kind, items: Iterable[Value], *, exact: bool = True, length: Dim = None, born: Block | None = None
) -> Value:
    return Value(kind, object=Container(list(items), exact, length=length, born=born))


def unknown(*parents: Value, type: str = "", made: Call | None = None) -> Value:
    """A value of which nothing is known but its identity and what it came from."""
    return Value(Kind.UNKNOWN, Derivation.OTHER, parents, Instance(type, None, made))


def held_by(*values: Value, depth: int = 6) -> Iterator[Value]:
    """These values and all that they hold: items, attributes and so on."""
    visited: set[Object] = set()
    level = list(values)
    for _ in range(depth + 1):
        yield from level
        objects = dict.fromkeys(v.object for v in level if v.object is not None and v.object not in visited)
        visited.update(objects)
        level = [part for obj in objects for part in obj.parts()]


def contained_in(*values: Value) -> list[Value]:
    """These values and the items of those that are lists, tuples or dicts, at any depth."""
    found = [*values]
    visited: set[Object] = set()
    for value in found:
        if type(obj := value.object) is Container and obj not in visited:
            visited.add(obj)
            found += obj.parts()
    return found
