"""## Why it matters

Layers, losses and `TensorDataset` take tensors. A numpy array or a pandas table raises "argument 'input' must be
Tensor, not numpy.ndarray", or the more puzzling "'int' object is not callable" where something asks for its `size()`.

## Example

```diff
-prices = model(new_rows)
+prices = model(torch.as_tensor(new_rows))
```

The conversion goes where the data enters the model, so the code before it still has an array. Its dtype and its device
are then the business of other rules.

## When it holds back

- A `DataLoader` converts arrays itself, and so may the model's own `forward`.
- If other code in the model prints the array, tests its type or looks things up by it, only the layer gets a tensor.
- `unsqueeze`, `permute` or `view` in a file without torch is explained, unless the result goes on to torch.
- Strings and other objects are not numbers, and are explained.
- An array made from a layer's output inside `forward` is explained: a new tensor would end the crash and leave the
  earlier layers untrained.
"""

import ast
from collections.abc import Iterator

from codemods.facts.library.arrays import subject
from codemods.facts.operations import method_of
from codemods.facts.project.syntax import parent_of
from codemods.facts.project.text_search import has_word
from codemods.facts.tables.layer_table import WEIGHTED
from codemods.rules import (
    Call,
    Fault,
    Finding,
    Fix,
    Kind,
    Program,
    Value,
    layer_calls,
    line_of,
    loss_calls,
    name_of,
    readers,
    remedies,
    rule,
    same_object,
)

from ._converting import NOT_TENSORS, AsTensor, missing_imports

_TENSOR_METHODS = "to cuda float double long unsqueeze permute contiguous dim".split()
_LAYOUT_METHODS = {"unsqueeze": "expand_dims", "permute": "transpose", "view": "reshape"}
TENSOR_FUNCTIONS = "flatten unsqueeze relu sigmoid tanh linear conv1d conv2d".split()
_NAMES = {Kind.ARRAY: "a numpy array", Kind.FRAME: "a DataFrame", Kind.SERIES: "a Series"}


@rule
def array_not_tensor(program: Program) -> Iterator[Finding]:
    """A numpy array or a pandas table is given to a model, a loss or a TensorDataset."""
    faults = []
    for call, value in _tensors_wanted(program):
        if value.kind not in NOT_TENSORS or any(one.call and _is_tensor_method(one.call) for one in value.upstream()):
            continue
        if call.failure is None and _has_its_type_tested(value):
            continue
        start = f"{value} is {_NAMES[value.kind]}"
        if value.dtype in ("str", "object"):
            yield Finding(
                value, f"{start} of {value.dtype}, but {call} takes a tensor; encode it as numbers", crash=call
            )
        elif _is_masked(value):
            message = f"{value} is a masked array, but {call} takes a tensor, which has no mask; fill it with `filled`"
            yield Finding(value, message, crash=call)
        elif method_of(call.frame, Kind.MODULE) and _left_the_graph(value):
            message = f"{start} made from a layer's output, but {call} takes a tensor; do that step in torch"
            yield Finding(value, message, crash=call)
        elif call.op in _LAYOUT_METHODS and _stays_with_numpy(call):
            message = f"{start}, which has no `{call.op}`; convert it, or use numpy's `{_LAYOUT_METHODS[call.op]}`"
            yield Finding(value, message, crash=call)
        else:
            faults.append(Fault(call, value, AsTensor(value)))

    for remedy in remedies(program, faults):
        value, call = remedy.values[0], remedy.faults[0].call
        message = f"{name_of(value)} is {_NAMES[value.kind]}, but {call} ({line_of(call, value)}) needs a tensor"
        yield Finding(
            value, message, Fix.safe(*remedy.edits(), *missing_imports(remedy)) if remedy.sites else None, crash=call
        )


def _stays_with_numpy(call: Call) -> bool:
    """Its file has nothing of torch's, and nothing shows that those who get the result want a tensor."""
    later = readers(call.result.downstream())
    is_wanted = any(use.name.startswith(("torch.", "Module.")) or use.op in ("to", "cuda") for use in later)
    return not is_wanted and not has_word(call.source, "torch")


def _is_masked(value: Value) -> bool:
    sources = value.upstream(lambda one: one.call is None or one.call.op not in ("filled", "compressed"))
    makers = (one.call for one in sources if one.call and one.call.op not in ("filled", "compressed"))
    return any(maker.name.startswith("numpy.ma.") for maker in makers)


def _tensors_wanted(program: Program) -> Iterator[tuple[Call, Value]]:
    yield from ((used.call, used.input) for used in layer_calls(program, (*WEIGHTED, "Flatten")))
    yield from ((loss.call, loss.target) for loss in loss_calls(program))
    for call in program.all_calls:
        if call.name == "torch.utils.data.TensorDataset":
            yield from ((call, column) for column in call.args)
        elif call.name.startswith("torch.") and call.op in TENSOR_FUNCTIONS:
            yield call, subject(call)
        elif call.name.startswith("torch.nn.") and call.op.endswith("Loss"):
            yield from ((call, value) for key, value in call.keywords.items() if key.endswith("weight"))
        elif _is_tensor_method(call):
            yield call, subject(call)
        elif call.name == "Module.forward" and call.body is None and call.failure and call.args:
            yield call, call.args[0]


def _is_tensor_method(call: Call) -> bool:
    """Whether an array is asked for what only a tensor has."""
    if not call.name.startswith("ndarray."):
        return False
    if call.op in ("view", "size"):  # an array's `view` takes a dtype, and its `size` is a number
        return bool(call.args) and call.args[0].kind is Kind.INT
    return call.op in _TENSOR_METHODS


def _has_its_type_tested(value: Value) -> bool:
    """In `type(x) == np.ndarray or x.dim() < 2`, the array never gets that far."""
    aliases = (alias for origin in value.origins() for alias in same_object.downstream(origin))
    asked = (use for alias in aliases for use in alias.uses if use.name == "builtins.type" and use.frame is value.frame)
    return any(isinstance(parent_of(use.source, use.node), ast.Compare) for use in asked)


def _left_the_graph(value: Value) -> bool:
    inside = value.upstream(lambda one: one.frame is None or method_of(one.frame, Kind.MODULE) is not None)
    return any(one.kind is Kind.TENSOR and one.call and one.call.op == "forward" for one in inside)
