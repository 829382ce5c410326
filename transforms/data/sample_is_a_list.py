"""## Why it matters

The loader does not stack a Python list of numbers. It collates each position by itself, so the batch holds a list of
tensors, one for each feature, and the next line fails with "'list' object has no attribute 'to'" or "must be Tensor,
not list".

## Example

```diff
 def __getitem__(self, index):
-    return self.token_ids[index], self.labels[index]
+    return torch.tensor(self.token_ids[index]), self.labels[index]
```

Floats from 131,072 up, such as timestamps, stay float64, as the loader would have made them.

## When it holds back

- It needs a run that fails on the list. Code that stacks the list itself is left alone.
- Where other code works with the list as it is, as `features[0]` does, it is explained: that is the first feature of
  every sample, and of a tensor it would be the first sample. So is a list that goes to any call that may take one.
- A list that the program's own `__getitem__` does not give, as from Hugging Face's `datasets`, is explained.
"""

import ast
from collections.abc import Iterator

from codemods.facts.operations import method_of
from codemods.facts.project.syntax import parent_of
from codemods.facts.queries.contexts import in_every_context, programs_reading
from codemods.facts.queries.failures import failure_under
from codemods.facts.tables.layer_table import WEIGHTED
from codemods.remedies.readers import is_only_shown
from codemods.remedies.spelling import library_spelling
from codemods.rules import (
    HOLE,
    Call,
    Finding,
    Fix,
    Kind,
    Program,
    Value,
    Wrap,
    layer_calls,
    line_of,
    loss_calls,
    ops,
    rule,
    same_object,
)

from ._samples import draws, is_only_collated, sample_part, sample_parts

_TAKE_LISTS = ops.JOINS | {"tensor", "as_tensor", "pad_sequence", "pack_sequence", "save"}
_FLOAT32_KEEPS_HUNDREDTHS = 2**17  # below this


@rule
def sample_is_a_list(program: Program) -> Iterator[Finding]:
    """A sample holds a list of numbers, which the loader turns into a list of tensors and not into one."""
    failure = program.failure
    if failure is None or failure.error not in ("AttributeError", "TypeError"):
        return
    by_torch = [draw for draw in draws(program) if draw.is_collated_by_torch]
    for call, given in _needs_tensors(program):
        if not _is_list_of_columns(given) or not failure_under(program, call):
            continue
        sources = set(given.upstream())
        if not any(one.call is draw.call for draw in by_torch for one in sources):
            continue
        part = sample_part(program, given)
        tensor = library_spelling(part.frame, part.time, "torch.tensor") if part and part.frame else None
        if part is not None and (reader := _reader_of_columns(program, part)) is not None:
            message = (
                f"{given} is a list of tensors, as the loader makes of a list in a sample; {line_of(reader, call)} "
                "reads it as such, so stack it here along dim 1"
            )
            yield Finding(call, message, crash=call)
        elif part is not None and tensor and _can_be_tensor(program, part) and not _is_stacked(program, part):
            message = (
                f"{part} is a list, which the loader collates into a list of tensors; {line_of(call, part)} needs one"
            )
            double = part.frame and _needs_float64(part) and library_spelling(part.frame, part.time, "torch.float64")
            made = f"{tensor}({HOLE}, dtype={double})" if double else f"{tensor}({HOLE})"
            yield Finding(part, message, Fix.safe(Wrap(part.source, part.node, made)), crash=call)
        else:
            message = (
                f"{given} is a list of tensors, as the loader makes of a list in a sample; have the dataset give a "
                'tensor there (`.with_format("torch")` for one of Hugging Face)'
            )
            yield Finding(call, message, crash=call)


def _needs_tensors(program: Program) -> Iterator[tuple[Call, Value]]:
    yield from ((used.call, used.input) for used in layer_calls(program, WEIGHTED))
    yield from ((loss.call, loss.target) for loss in loss_calls(program))
    methods = program.ops("to", "cuda", "float", "long", "view", "size")
    yield from ((call, call.receiver) for call in methods if call.receiver is not None and call.body is None)


def _is_list_of_columns(value: Value) -> bool:
    aliases = same_object.upstream(value)
    seen = next((one.seen[-1] for one in aliases if one.seen), None)
    columns = seen.items if seen is not None and seen.kind == "list" else ()
    return bool(columns) and all(column.kind == "tensor" and len(column.shape or ()) == 1 for column in columns)


def _can_be_tensor(program: Program, part: Value) -> bool:
    is_numbers = bool(part.seen) and all(
        seen.kind == "list" and all(item.kind in ("int", "float") for item in seen.items) for seen in part.seen
    )
    is_read = not isinstance(getattr(part.node, "ctx", None), ast.Store)
    is_always_list = all(twin.kind in (Kind.LIST, Kind.UNKNOWN) for twin in in_every_context(program, part) or [part])
    is_own = method_of(part.frame, Kind.DATASET) is not None
    return is_numbers and is_read and is_always_list and is_own and is_only_collated(program, part)


def _needs_float64(part: Value) -> bool:
    """The loader collates Python's floats as float64. Timestamps and ids do not survive `torch.tensor`'s float32."""
    items = [item for seen in part.seen for item in seen.items]
    sizes = (abs(item.constant) for item in items if isinstance(item.constant, (int, float)))
    ends = (
        abs(end or 0) for seen in part.seen if seen.contents for end in (seen.contents.minimum, seen.contents.maximum)
    )
    return any(item.kind == "float" for item in items) and max((*sizes, *ends), default=0) >= _FLOAT32_KEEPS_HUNDREDTHS


def _reader_of_columns(program: Program, part: Value) -> Value | None:
    """Where any script reads what is collated from `part` in a way that works now, and would give something else."""
    for one in programs_reading(program, part.source) or [program]:
        for draw in draws(one):
            pieces = ((draw.source_of(path), piece) for path, piece in sample_parts(draw.call.result) if path)
            batch = next((piece for source, piece in pieces if source and source.node is part.node), None)
            aliases = [alias for alias in same_object.downstream(batch) if alias.is_written] if batch else []
            wants_tensor = not {given for _, given in _needs_tensors(one)}.isdisjoint(same_object.downstream(*aliases))
            if reader := next((alias for alias in aliases if _reads_as_list(alias, wants_tensor)), None):
                return reader
    return None


def _reads_as_list(value: Value, wants_tensor: bool) -> bool:
    """`wants_tensor`: the same batch is also used as a tensor, so its length is meant to count the samples."""
    if isinstance(getattr(value.node, "ctx", None), ast.Store):
        return False
    match parent_of(value.source, value.node):
        case ast.Subscript(slice=index):
            return not isinstance(index, ast.Tuple)  # which no list takes
        case ast.For() | ast.comprehension() | ast.Starred() | ast.Assign([ast.Tuple() | ast.List()]):
            return True
    uses = (use for use in value.uses if use.op != "len" or not wants_tensor)
    return not all(_refuses_a_list(use, value) or is_only_shown(use, value) for use in uses)


def _refuses_a_list(use: Call, value: Value) -> bool:
    """Any other call may work with the list as it is."""
    if use.receiver is value:
        return not hasattr(list, use.op)
    if use.op in ops.POINTWISE and use.name.startswith("operator."):
        return any(other.kind is Kind.TENSOR for other in use.args)
    is_torch = use.name.startswith(("torch.", "Tensor.", "Module.")) and use.op not in _TAKE_LISTS
    return is_torch and (use.modelled or use.op == "forward" or ".functional." in use.name)


def _is_stacked(program: Program, part: Value) -> bool:
    """Another loop may take the list as it is, or collate it in its own way."""
    given = (call.args[0] for call in program.ops("stack", "cat", "vstack") if call.args)
    return any(not draw.is_collated_by_torch for draw in draws(program)) or any(
        (other := sample_part(program, value)) is not None and other.node is part.node for value in given
    )
