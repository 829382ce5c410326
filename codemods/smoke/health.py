"""What a run measured of whether the script learns. The rules of the `learning` family read it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from .result import Line

Stack = tuple["Line", ...]
"""The user's frames, outermost first."""


@dataclass(frozen=True)
class Weight:
    size: int
    rank: int
    name: str = ""  # its path in its model; empty if it is in no model that was called
    model: int = 0  # the same for the weights of one model
    made: Stack = ()
    time: int = 0  # orders the making of weights and optimizers
    is_random: bool = False  # the user's code made it, loaded nothing into it, and calls it in training mode
    is_trainable: bool = False
    is_leaf: bool = True
    has_gradient: bool = False  # a backward pass has reached it
    has_signal: bool = False  # with a gradient that was not all zeros
    moved: bool = False
    is_zero: bool = False
    piled: int = 0  # steps at which its gradient still held that of the step before


@dataclass(frozen=True)
class Training:
    """What one optimizer did."""

    kind: str
    made: Stack
    time: int
    steps: int
    piled: int  # steps at which some weight's gradient still held that of the step before
    first_rate: float
    highest_rate: float
    losses: tuple[float, ...]  # of each step: those that its gradients came from
    weights: tuple[Weight, ...]
    stepped: Stack = ()

    @property
    def has_gradients(self) -> bool:
        return any(weight.has_gradient for weight in self.weights)

    @property
    def share_moved(self) -> float:
        moved = sum(weight.size for weight in self.weights if weight.moved)
        return moved and moved / sum(weight.size for weight in self.weights)


@dataclass(frozen=True)
class SequenceLayer:
    """A call of a recurrent or attention layer."""

    made: Stack
    stack: Stack
    batch_first: bool
    time: int  # the sizes that it took for each
    batch: int
    model_input: tuple[int, ...]
    model_output: tuple[int, ...]


@dataclass(frozen=True)
class Labels:
    """The class labels behind one backward call."""

    stack: Stack
    batches: tuple[tuple[int, float, float, int], ...]  # rows, lowest, highest, and a count of loaders' starts


@dataclass(frozen=True)
class TellingColumns:
    """Columns of a model's input that gave the target of one backward call away, in every row."""

    stack: Stack
    columns: tuple[int, ...]
    rows: int  # that differed
    width: int
    is_rescaled: bool  # the target is no class, and the column has it in other units


@dataclass(frozen=True)
class EmptyLoad:
    """A `load_state_dict` in which no key matched."""

    stack: Stack
    model: int
    given: tuple[str, ...]
    wanted: tuple[str, ...]


@dataclass(frozen=True)
class Health:
    optimizers: tuple[Training, ...] = ()
    left_out: tuple[Weight, ...] = ()  # they had gradients, no optimizer held them, and nothing changed them
    sequence_layers: tuple[SequenceLayer, ...] = ()
    labels: tuple[Labels, ...] = ()
    leaks: tuple[TellingColumns, ...] = ()
    empty_loads: tuple[EmptyLoad, ...] = ()
    overwritten: tuple[Stack, ...] = ()  # loads whose every weight matrix had changed when a model next ran
    used_up: tuple[Stack, ...] = ()  # where a loader over a stream had no batches, after it had had some


Cause = Literal[
    "",
    "data",
    "overflow",
    "division by zero",
    "logarithm of zero",
    "logarithm of a negative number",
    "root of zero",
    "root of a negative number",
    "edge of the domain",
    "mean of nothing",
    "deviation of one number",
    "masked row",
    "impossible alignment",
]


@dataclass(frozen=True)
class Origin:
    """The operation at which a loss or the weights ceased to be finite."""

    operation: str
    stack: Stack
    cause: Cause  # "data" if its operand was not finite when torch first saw it
    in_backward: bool
