"""Turn labels into class indices: from one-hot rows, or from classes numbered from 1."""

from __future__ import annotations

import ast
from collections.abc import Collection, Sequence

from ..facts.model.objects import length_of
from ..facts.model.slices import readers, same_numbers, same_object
from ..facts.model.trace import Call
from ..facts.model.values import SAME_LAYOUT, SAME_OBJECT, Derivation, Kind, Value
from ..facts.program import Program
from ..facts.project.syntax import parent_of, statement_of
from ..facts.queries.contents import keeps_numbers
from ..facts.tables import ops
from ..rewrite.edits import HOLE, Delete, Edit, Replace
from .placement import Change, Site, Spelling
from .readers import has_one_array_operand, is_only_shown
from .reshaping import LayoutChange


def is_one_hot(value: Value, depth: int) -> bool:
    """Along the axis `depth` from the end."""
    return value.contents is not None and -depth in (value.contents.one_hot_axes or ())


class ToIndices(LayoutChange):
    def is_needed(self, value: Value) -> bool:
        return super().is_needed(value) and is_one_hot(value, self.depth)

    def objection(self, value: Value) -> str | None:
        tables = value.upstream(lambda one: one.derivation in SAME_LAYOUT)
        shapes = [seen.shape for one in (*tables, self._faulty) for seen in one.seen if seen.kind == "tensor"]
        widths = {shape[-self.depth] for shape in shapes if shape and len(shape) >= self.depth}
        if len({width for width in widths if isinstance(width, int)}) > 1:
            return "its tables differ in width, so a column is not the same class in each; encode them together"
        counts = (use for use in readers(same_object.around(self._faulty)) if use.op in ("numel", "nelement"))
        if count := next(counts, None):
            return f"{count} counts the cells of the table and not its rows, so change both together"
        return None

    def is_harmless(self, value: Value) -> bool:
        """At the faulty place itself, a caller that no run has reached is taken to give labels of the same form."""
        is_unseen = value.contents is None and not value.seen and value.rank in (None, self._faulty.rank)
        return is_unseen and value.dtype in (None, self._faulty.dtype) and value.node is self._faulty.node

    def passes(self, child: Value) -> bool:
        # `argmax` gives int64, which a later cast to float would undo.
        is_read_out = (
            child.kind is Kind.ARRAY and child.derivation is Derivation.CONVERT and child.parents[0].kind is Kind.TENSOR
        )
        return child.derivation is not Derivation.MATH and (is_read_out or super().passes(child))

    def climbs(self, child: Value) -> bool:
        return self.passes(child) and (child.derivation is not Derivation.CAST or child.dtype == "int64")

    def spell(self, value: Value) -> Spelling | None:
        if any(_is_cast_away(later) for later in value.downstream(self.passes) if later is not value):
            return None
        if value.kind is Kind.ARRAY and self._faulty.kind is Kind.ARRAY:
            return Spelling(f"{HOLE}.argmax(axis={self.axis_at(value)})")
        if value.kind is not Kind.TENSOR:
            return None
        return Spelling(f"{HOLE}{'.long()' if value.dtype == 'bool' else ''}.argmax(dim={self.axis_at(value)})")

    def edits(self, site: Site) -> Sequence[Edit] | None:
        """Where the labels have just been made one-hot, leave that out."""
        value, call = site.value, site.value.call
        if call is None or call.op != "one_hot" or call.node is not value.node or not call.args or self.depth != 1:
            return None
        indices, statement = call.args[0].node, statement_of(value.source, value.node)
        match statement:
            case ast.Assign([ast.Name(name)], assigned) if (
                assigned is call.node and getattr(indices, "id", None) == name
            ):
                return [Delete(value.source, statement)]
        return [Replace(value.source, value.node, indices)]


def _is_cast_away(value: Value) -> bool:
    return value.derivation in (Derivation.CAST, Derivation.MOVE, Derivation.CONVERT) and value.dtype not in (
        "int64",
        value.parents[0].dtype,
    )


class FromZero(Change):
    """Subtract 1 from the classes 1..`count`. `lineage` has the expressions that such labels are known to pass."""

    def __init__(self, program: Program, count: int, lineage: Collection[ast.expr]) -> None:
        self.program, self.count, self.lineage = program, count, lineage

    def is_needed(self, value: Value) -> bool:
        contents = value.contents
        if value.dtype in ("bool", "str", "object"):
            return False
        if contents is not None and contents.minimum is not None and contents.maximum is not None:
            return bool(contents.whole) and contents.minimum >= 1 and contents.maximum <= self.count
        return any(one.is_written and one.node in self.lineage for one in same_numbers.upstream(value))

    def spell(self, value: Value) -> Spelling | None:
        if value.kind not in (Kind.TENSOR, Kind.ARRAY, Kind.SERIES):
            return None
        return None if any(map(self._picks_by_old_number, value.downstream(self.passes))) else Spelling(f"{HOLE} - 1")

    def _picks_by_old_number(self, value: Value) -> bool:
        """`names[label]`, unless `names` has one entry for each class and no more."""
        above = parent_of(value.source, value.node) if value.is_written else None
        if not isinstance(above, ast.Subscript) or above.slice is not value.node:
            return False
        tables = self.program.values_at(above.value)
        return any(table.kind is Kind.DICT or length_of(table) != self.count for table in tables)

    def edits(self, site: Site) -> Sequence[Edit] | None:
        match site.value.node:
            case ast.BinOp(left, ast.Add(), ast.Constant(1)) as node:
                return [Replace(site.value.source, node, left)]
        return None

    def passes(self, child: Value) -> bool:
        if child.derivation in SAME_OBJECT:
            return True
        takes_column = child.call is not None and child.call.op == "getitem" and child.derivation is Derivation.RESHAPE
        return keeps_numbers(child) and not takes_column and has_one_array_operand(child)

    def climbs(self, child: Value) -> bool:
        return self.passes(child) and self.is_needed(child.parents[0])

    def tolerates(self, use: Call, value: Value) -> bool:
        if use.op in ("getitem", "setitem") and use.args[0] is not value:
            # A table with one entry for each class, such as a confusion matrix, wants the change too.
            return set(use.args[0].shape or (None,)) == {self.count}
        # Beside the predictions, a printed label reads right only in the new numbers.
        return use.op in ops.METADATA or use.op == "nunique" or is_only_shown(use, value)
