"""What the live objects showed when a script raised its error. Rules read it as `scene_of(program)`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from .health import Stack

if TYPE_CHECKING:
    from .result import Line, Seen

Sizes = tuple[tuple[str, "tuple[int, ...] | None"], ...]
"""Keys with the shapes of their tensors; None for an entry that is no tensor."""


@dataclass(frozen=True)
class RunningModule:
    path: str  # in the outermost model; empty for that model, and for a module that is not registered in it
    seen: Seen
    made: Stack
    inputs: tuple[tuple[str, Seen], ...]  # by keyword or position
    config: tuple[tuple[str, int | None], ...] = ()  # of one of transformers' models
    is_token_table: bool = False  # it is the input embedding of such a model

    @property
    def name(self) -> str:
        return self.seen.types[0].rpartition(".")[2]


@dataclass(frozen=True)
class FailedLoad:
    """A module's `load_state_dict`."""

    wanted: Sizes
    given: Sizes
    nested: tuple[tuple[str, Sizes], ...]  # the given entries that are mappings themselves
    given_kind: str
    fits_deeper: bool  # an entry of one of those has the wanted keys too
    wrapped: str  # the attribute that holds the whole model, if the module is only a wrapper


@dataclass(frozen=True)
class FailedTransform:
    """A step of torchvision's `Compose`."""

    steps: tuple[str, ...]  # by their classes' bare names
    position: int
    given: Seen


@dataclass(frozen=True)
class FailedLookup:
    """A name, an attribute or a key that is not there."""

    name: str
    similar: tuple[str, ...]
    owner: Seen | None = None
    keys: tuple[str, ...] = ()
    wrapped: str = ""  # the attribute of a wrapper under which the name is found
    head: str = ""  # of a module: code for its last layer with weights, such as `classifier[1]`


@dataclass(frozen=True)
class GraphFault:
    """The history of the node at which a backward pass failed. It comes from a second run."""

    operation: str
    stack: Stack  # where the forward pass made it
    writer: str = ""  # the operation that changed what it had saved
    written: Stack = ()
    freed: Stack = ()  # the earlier backward pass that went through it
    shared: Stack = ()  # where the latest tensor that both passes reach was made


@dataclass(frozen=True)
class Scene:
    modules: tuple[RunningModule, ...] = ()  # outermost first
    load: FailedLoad | None = None
    transform: FailedTransform | None = None
    lookup: FailedLookup | None = None
    graph: GraphFault | None = None
    counters: tuple[tuple[Line, str, int], ...] = ()  # the running loops' whole-number variables, outermost first
    file: str = ""  # the one that a dataset was reading
    empty_search: EmptySearch | None = None
    # What the code takes from libraries and the installed ones lack: a full name, with any keyword that it refuses.
    missing: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class EmptySearch:
    """A search for files that found none, while files like those lie near by."""

    stack: Stack
    pattern: str
    example: str
    count: int
