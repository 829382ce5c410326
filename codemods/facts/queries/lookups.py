"""Calls that take whole numbers as positions in a table."""

from __future__ import annotations

from dataclasses import dataclass

from ..model.objects import Instance, contained_in, instance_of
from ..model.trace import Call, Event
from ..model.values import Kind, Value
from ..operations import layer_calls
from ..program import Program, shared
from ..tables.layer_table import EMBEDDINGS
from .failures import failed_with, failing_calls
from .phrases import layer_name

# Where each function takes its positions.
_INDEXERS = {"embedding": 0, "embedding_bag": 0, "one_hot": 0, "index_select": 2, "gather": 2, "scatter_": 2}


@dataclass(frozen=True)
class Lookup:
    call: Call
    ids: Value
    name: str  # for messages
    rows: int | None = None
    sized_by: Event | None = None  # what gave the table its rows
    is_tied: bool = False  # its weight was replaced by another layer's

    @property
    def accepted(self) -> tuple[str, ...]:
        """The dtypes that it takes. `gather` and `scatter_` take int32 only in recent versions."""
        return ("int64",) if self.call.op == "one_hot" else ("int32", "int64")


@shared
def lookups(program: Program) -> list[Lookup]:
    found = []
    for used in layer_calls(program, EMBEDDINGS):
        ties = [
            store
            for store in program.stores
            if store.name in ("weight", "data") and store.time < used.call.time and _holder(store.owner) is used.layer
        ]
        rows = _rows_of_weight(ties[-1].value) if ties else used.size("num_embeddings")
        rows = _rows_at_failure(used.call) or rows
        is_tied = bool(ties) and _holder(ties[-1].value) is not None
        sized_by = ties[-1] if ties else used.layer.made
        name = layer_name(used, sized_by)
        found.append(Lookup(used.call, used.input, name, rows if isinstance(rows, int) else None, sized_by, is_tied))
    for call in program.ops(*_INDEXERS):
        ids = call.operand(_INDEXERS[call.op], "index" if _INDEXERS[call.op] else "input")
        if call.name in ("torch.embedding", "torch.embedding_bag"):  # unlike those of `torch.nn.functional`
            ids = call.argument(1, "indices")
        if ids is not None and call.name.startswith(("torch.", "Tensor.")) and "distributed" not in call.name:
            count = call.operand(1, "num_classes") if call.op == "one_hot" else None
            rows = count.integer if count and count.integer != -1 else None
            found.append(Lookup(call, ids, str(call), rows, call))
    if failed_with(program, "used as indices must be"):
        for call in (one for one in failing_calls(program) if one.op in ("getitem", "setitem")):
            floats = (
                one for one in contained_in(call.args[1]) if one.kind is Kind.TENSOR and "float" in (one.dtype or "")
            )
            found += [Lookup(call, ids, f"the index into {call.args[0]}") for ids in floats]
    return found


def _holder(value: Value | None) -> Instance | None:
    """The module that this is, or whose weight this is."""
    if value is None:
        return None
    owners = (origin.parents[0] for origin in value.origins() if origin.call and origin.call.name == "Module.weight")
    return instance_of(value) or next(map(instance_of, owners), None)


def _rows_of_weight(weight: Value) -> int | None:
    if (other := _holder(weight)) is not None:
        rows = other.setting("num_embeddings") or other.setting("out_features")
    else:
        rows = weight.shape[0] if weight.shape else None
    return rows if isinstance(rows, int) else None


def _rows_at_failure(call: Call) -> int | None:
    operands = call.failure.operands if call.failure and "embedding" in (call.failure.operation or "") else ()
    tables = (operand.seen for operand in operands if (operand.seen.dtype or "").startswith(("float", "bfloat")))
    return next((table.shape[0] for table in tables if table.shape and len(table.shape) == 2), None)
