"""## Why it matters

`CrossEntropyLoss` and `NLLLoss` take class indices as int64. Labels that went through `torch.Tensor`, a float table
or numpy's int32 raise "expected scalar type Long but found Float".

## Example

```diff
-labels = torch.tensor(classes, dtype=torch.float32)
+labels = torch.tensor(classes, dtype=torch.long)
 loss = F.cross_entropy(model(features), labels)
```

## When it holds back

- Float targets with a column for each class are probabilities, which `CrossEntropyLoss` accepts.
- Fractions are explained and never cut off. So are floats of which neither the text nor a run shows that they are
  whole. If only some rows could be scanned, the fix is unsafe.
- Integers that were cast to half precision are explained, unless they are small enough to have come through whole.
- So are labels that are made float as they come from a file that an option names: another may hold probabilities.
- A model with one output has no classes to choose from, so there the loss is what must change.
- Labels that are also printed or saved are cast only where the loss takes them.
"""

from collections.abc import Iterator

from codemods.facts.library.dtypes import FLOATS
from codemods.facts.operations import CLASS_INDEX_LOSSES
from codemods.facts.queries.classes import class_count, takes_indices
from codemods.facts.queries.contexts import varies_by_option
from codemods.rules import (
    Call,
    Finding,
    Kind,
    LossCall,
    Program,
    Value,
    line_of,
    loss_calls,
    rule,
    same_rows,
    suits_any_operand,
)

from ._whole_numbers import to_int64


@suits_any_operand
@rule
def class_target_not_long(program: Program) -> Iterator[Finding]:
    """Class targets are float or int32, where the loss takes int64."""
    refused = {}
    for loss in filter(_refuses_dtype, loss_calls(program, CLASS_INDEX_LOSSES)):
        if class_count(loss) == 1:
            message = (
                f"{loss.target} is {loss.target.dtype} and {loss.input} has one score a row, but {loss.call} chooses "
                "among classes; use `BCEWithLogitsLoss` for yes or no, or `MSELoss` for a quantity"
            )
            yield Finding(loss.call, message, crash=loss.call)
        elif read := _file_of_either_form(program, loss):
            message = (
                f"{loss.target} is {loss.target.dtype}, but {loss.call} takes int64 class indices; an option names the "
                f"file ({line_of(read, loss.target)}), so cast it unless it has a column for each class"
            )
            yield Finding(loss.target, message, crash=loss.call)
        else:
            refused[loss.call] = (loss.target, f"{loss.call} takes int64 class indices")
    yield from to_int64(program, refused, "bin them into classes, or use a regression loss such as `MSELoss`")


def _refuses_dtype(loss: LossCall) -> bool:
    target = loss.target
    if target.kind is not Kind.TENSOR or target.dtype in ("int64", None):
        return False
    if target.dtype == "uint8":
        # Bytes are accepted, one for each row, though not by every kernel.
        return takes_indices(loss) and (loss.call.failure is not None or loss.name == "multi_margin_loss")
    return takes_indices(loss) or (target.dtype not in FLOATS and target.rank == 1 and loss.input.shape is None)


def _file_of_either_form(program: Program, loss: LossCall) -> Call | None:
    """The call that reads the targets alone from a file that an option names, if the script makes floats of them.

    That is right for probabilities, which another file may hold.
    """
    behind = [one.call for one in same_rows.upstream(loss.target) if one.call is not None]
    if loss.name != "cross_entropy" or not any(call.op == "float" for call in behind):
        return None
    reads = (call for call in behind if call.name in ("numpy.load", "numpy.loadtxt", "torch.load"))
    return next((call for call in reads if call.args and _is_an_option(program, call.args[0])), None)


def _is_an_option(program: Program, path: Value) -> bool:
    """The whole path, and not just the folder of files with fixed names."""
    return all(
        origin.call is None and not origin.parents[1:] and varies_by_option(program, origin)
        for origin in path.origins()
    )
