"""Cast a tensor."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from ..facts.library.dtypes import CAST_METHODS, FLOATS, dtype_named
from ..facts.model.slices import same_numbers
from ..facts.model.trace import Call
from ..facts.model.values import ARRAYS, NUMBERS, SAME_LAYOUT, SAME_OBJECT, Derivation, Kind, Value
from ..facts.program import Program
from ..facts.queries.contents import contents_of, keeps_numbers
from ..facts.queries.contexts import in_every_context
from ..facts.queries.layouts import comes_from_model
from ..facts.queries.precision import double_precision_switch
from ..facts.tables import layer_table, ops
from ..rewrite.edits import HOLE, Delete, Edit, Rename, Replace, SetKeyword
from .lost_numbers import EXACT_UP_TO, why_a_cast_loses
from .placement import Change, Site, Spelling
from .readers import SHOWS, follows_into, has_one_array_operand, is_a_score, is_indifferent
from .spelling import library_spelling

_METHODS = {"float32": "float", "int64": "long", "float64": "double", "bool": "bool"}
_NARROW = ("bool", "uint8", "int8", "int16")
_NO_FINER = ("float32", "float16", "bfloat16")
_TAKE_DTYPE = (
    "torch.tensor",
    "torch.as_tensor",
    "torch.full",
    "torch.zeros",
    "torch.ones",
    "torch.arange",
    "torch.eye",
)
_FLOAT_LOSSES = {
    name
    for pair in layer_table.LOSSES.items()
    for name in pair
    if "NLL" not in pair[0] and "Margin" not in pair[0] and "CrossEntropyLoss" not in pair
}


class Cast(Change):
    """From the dtype `old` to `new`."""

    idempotent = True

    def __init__(self, old: str, new: str) -> None:
        self.old, self.new = old, new
        self.keeps_keys = new == "int64"

    def is_needed(self, value: Value) -> bool:
        loses_fractions = self.new == "int64" and value.contents is not None and value.contents.whole is False
        return value.kind is Kind.TENSOR and value.dtype == self.old and not loses_fractions

    def is_harmless(self, value: Value) -> bool:
        if value.dtype is None and not value.seen:
            return self._can_only_be_new(value)
        return value.kind is Kind.TENSOR and value.dtype == self.new

    def _can_only_be_new(self, value: Value) -> bool:
        """Whatever a caller that no run has reached may give, its readers take nothing but the new dtype."""
        reads = [
            (use, read)
            for read in same_numbers.downstream(value)
            for use in read.uses
            if use.name not in SHOWS and not is_indifferent(use, read) and not follows_into(use, read, keeps_numbers)
        ]
        return value.kind is Kind.TENSOR and bool(reads) and all(self._is_taken_by(use) for use, _ in reads)

    def _is_taken_by(self, use: Call) -> bool:
        taker = use.name.split(".")[-2] if use.op == "forward" else use.op
        if self.new == "int64":
            return taker in (*layer_table.EMBEDDINGS, "nll_loss", "NLLLoss")
        if taker in _FLOAT_LOSSES:
            return all(given.dtype in (self.new, None) for given in use.args[:2])
        return taker in layer_table.FLOAT_LAYERS and use.receiver_dtype == self.new

    def spell(self, value: Value) -> Spelling | None:
        return Spelling(f"{HOLE}.{_METHODS[self.new]}()")

    def passes(self, child: Value) -> bool:
        if child.derivation in SAME_OBJECT:
            return True
        keeps = child.derivation in SAME_LAYOUT or child.derivation is Derivation.RESHAPE or self._is_refilled(child)
        return keeps and not _sets_dtype(child) and child.dtype == self.old and has_one_array_operand(child)

    def _is_refilled(self, child: Value) -> bool:
        """`label.fill_(1)` leaves the same tensor, whose dtype was chosen where it was made."""
        call = child.call
        if call is None or call.op not in ("fill_", "zero_"):
            return False
        return self.new in FLOATS or all(number.kind is Kind.INT for number in call.inputs[1:])

    def breaks_an_option(self, program: Program, value: Value) -> bool:
        if self.old != "float64" or self.new not in FLOATS:
            return False
        met = (given for read in value.downstream(self.passes) for use in read.uses for given in use.inputs)
        return double_precision_switch(program, met) is not None

    def climbs(self, child: Value) -> bool:
        # Casting a whole set of bytes would take four times its memory, and a table may have other kinds of column.
        takes_part = child.call is not None and child.call.op == "getitem" and child.derivation is Derivation.RESHAPE
        takes_rows = self.old in _NARROW and child.derivation in (Derivation.ITEM, Derivation.ROWS)
        return self.passes(child) and not takes_part and not takes_rows

    def objection(self, value: Value) -> str | None:
        return why_a_cast_loses(value, self.old, self.new)

    def tolerates(self, use: Call, value: Value) -> bool:
        if use.op in ops.SIZES and use.receiver is value:
            return True
        if use.receiver is value and (use.op in ops.CASTS or use.op in ("to", "type", "type_as")):
            return _sets_dtype(use.result) and (use.result.dtype in _NO_FINER or self._is_exact(value))
        if self.new != "float32":
            only_widens = self.old in ("int16", "int32") and _takes_any_integers(use, value)
            return only_widens or use.op in ops.COMPARISONS or is_a_score(use)
        layer = use.name.split(".")[-2] if use.op == "forward" else use.op
        if layer in layer_table.FLOAT_LAYERS:
            return use.receiver_dtype == self.new
        if layer in _FLOAT_LOSSES or use.op in layer_table.LOSSES or is_a_score(use):
            return self.old != "float64" or not any(_is_trained_in_double(other) for other in use.inputs)
        if use.op == "setitem":
            is_number = use.args[0] is value and use.args[2].kind in NUMBERS
            return is_number and self.old not in ("bool", "float64")
        if use.op in ops.COMPARISONS or use.op in ("argmax", "argmin"):
            return self._is_exact(value) or _meets_float32(use, value)
        if use.op not in ops.ARITHMETIC:
            return False
        # torch makes float32 of integers here anyway. Beside a model's float32, more digits were of no use.
        if self.old != "float64":
            return use.result.dtype == self.new
        return _meets_float32(use, value) and not ops.mutates(use.op) and not _feeds_double(use.result)

    def _is_exact(self, value: Value) -> bool:
        """Whether each number stays just what it was."""
        if self.new != "float32" or self.old in _NARROW:
            return True
        known = (one.contents for one in same_numbers.upstream(value) if one.contents and one.dtype == self.old)
        return any(
            one.whole and all(bound is not None and abs(bound) <= EXACT_UP_TO for bound in (one.minimum, one.maximum))
            for one in known
        )

    def edits(self, site: Site) -> Sequence[Edit] | None:
        """Where this very expression chooses the dtype, choose the right one."""
        value = site.value
        inside = set(ast.walk(value.node))
        for part in value.upstream(lambda one: self.passes(one) and one.derivation is not Derivation.JOIN):
            if not part.is_written:
                continue
            if part.node not in inside or part.frame is not value.frame:
                break
            if part.call is not None and part.call.node is part.node and (edits := self._retyped(part.call)):
                return edits
        return None

    def leftovers(self, program: Program, site: Site) -> Sequence[Edit]:
        aliases = (alias for origin in site.value.origins() for alias in origin.downstream(self.passes))
        attempts = (use for alias in aliases for use in alias.uses if use.result.dtype == self.new)
        return [Delete(use.source, use.statement) for use in attempts if _is_discarded_cast(program, use)]

    def _retyped(self, call: Call) -> list[Edit] | None:
        node, source = call.node, call.source
        dtype = library_spelling(call.frame, call.time, f"torch.{'long' if self.new == 'int64' else self.new}")
        if not isinstance(node, ast.Call) or call.unplaced or call.result.dtype != self.old:
            return None
        data = call.operand(1 if call.op == "full" else 0, "data", "fill_value")
        # A cast that was asked for may do something, such as dropping fractions.
        may_override = self.old in FLOATS or (data is not None and _is_surely_whole(data))
        if call.name in _TAKE_DTYPE and dtype and len(call.args) <= (2 if call.op == "full" else 1):
            return [SetKeyword(source, node, "dtype", dtype)] if may_override or "dtype" not in call.keywords else None
        if (
            not may_override
            or not isinstance(node.func, ast.Attribute)
            or not call.name.startswith(("Tensor.", "torch"))
        ):
            return None
        method = _METHODS[self.new]
        if call.op in CAST_METHODS:
            return [Rename(source, node.func, method)]
        named = (given for given in call.inputs[1:] if given.kind is Kind.LIBRARY and dtype_named(given) == self.old)
        if call.op in ("to", "type") and dtype and (given := next(named, None)) is not None:
            is_literal = isinstance(given.node, ast.Attribute) and given.derivation is not Derivation.SPREAD
            return [Replace(source, given.node, dtype)] if is_literal else None
        # The typed constructors take lists and arrays of their own kind of number, and no other tensor.
        takes = data is not None and data.kind is Kind.ARRAY and (self.new != "int64" or data.dtype == "int64")
        if call.op.endswith("Tensor") and takes and node.func.attr == call.op:
            return [Replace(source, node.func, f"{source.segment(node.func.value)}.{method.capitalize()}Tensor")]
        return None


def _takes_any_integers(use: Call, value: Value) -> bool:
    if use.op in ("getitem", "setitem"):
        return use.op == "getitem" or value is not use.args[2]
    taker = use.name.split(".")[-2] if use.op == "forward" else use.op
    return taker in layer_table.EMBEDDINGS or any(
        use.op in known for known in (ops.ARITHMETIC, ops.REDUCTIONS, ops.TO_PYTHON, ("bincount", "unique", "int"))
    )


def _meets_float32(use: Call, value: Value) -> bool:
    """Whether it is set against what a model gave, which has no more digits than float32."""
    others = [other for other in use.operands[:2] if other is not value]
    return any(other.kind in ARRAYS and other.dtype != "float64" and comes_from_model(other) for other in others)


def _is_trained_in_double(value: Value) -> bool:
    return value.dtype == "float64" and bool(value.graph)


def _feeds_double(result: Value) -> bool:
    later = result.downstream(lambda child: child.dtype == "float64")
    return any(use.receiver_dtype == "float64" or use.op in ops.PRODUCTS for one in later for use in one.uses)


def _is_discarded_cast(program: Program, call: Call) -> bool:
    """`x.float()` as a statement. A module is cast in place by it, and a notebook's cell may show it."""
    statement, tensor = call.statement, call.receiver
    if (
        not isinstance(statement, ast.Expr)
        or statement.value is not call.node
        or call.op not in (*CAST_METHODS, "to", "type")
    ):
        return False
    if (
        tensor is None
        or not tensor.is_written
        or not isinstance(tensor.node, ast.Name)
        or call.result.device != tensor.device
    ):
        return False
    is_shown = call.source.is_notebook and statement in call.source.tree.body
    contexts = in_every_context(program, tensor)
    return not is_shown and contexts is not None and all(twin.kind is Kind.TENSOR for twin in contexts)


def _is_surely_whole(value: Value) -> bool:
    contents = contents_of(value)
    return bool(contents.whole) and contents.complete and value.dtype not in FLOATS


def _sets_dtype(value: Value) -> bool:
    call = value.call
    if value.derivation is Derivation.CAST or (call is not None and "dtype" in call.keywords):
        return True
    return (
        call is not None
        and value.derivation in (Derivation.MOVE, Derivation.CONVERT)
        and (call.op.endswith("Tensor") or value.dtype != value.parents[0].dtype)
    )
