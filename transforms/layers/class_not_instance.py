"""## Why it matters

A layer, a loss, a transform or a model is a class, of which an object must be made first. Without the parentheses, the
tensors go to the constructor, and the error comes later or speaks of something else.

## Example

```diff
-criterion = nn.MSELoss
+criterion = nn.MSELoss()
-x = nn.ReLU(x)
+x = torch.relu(x)
```

## When it holds back

- The class is also used as one, as when it is passed on to be built later.
- It needs arguments, or is a dropout or `RReLU`, which must be made in `__init__` to follow `eval()`.
  That is explained.
"""

import ast
from collections.abc import Iterator

from codemods.facts.library.modules import kind_of_class
from codemods.facts.model.objects import Class
from codemods.facts.project.syntax import parent_of
from codemods.facts.queries.failures import failing_value
from codemods.facts.tables import layer_table as table
from codemods.remedies.spelling import library_spelling
from codemods.rules import (
    HOLE,
    Call,
    Finding,
    Fix,
    Kind,
    Program,
    Replace,
    Value,
    Wrap,
    contained_in,
    failed_with,
    failing_calls,
    line_of,
    readers,
    rule,
    same_binding,
    same_object,
)

_COMPOSES = ("torchvision.transforms.Compose", "torchvision.transforms.v2.Compose")
_NEED_SETTINGS = ("Softmax", "LogSoftmax", "Softmin", "Threshold")
_TAKE_NOTHING = {
    *table.ACTIVATIONS,
    *table.LOSSES,
    "Flatten",
    "ToTensor",
    "ToImage",
    "ToPILImage",
    "RandomHorizontalFlip",
} - {*_NEED_SETTINGS, "RReLU"}
_CONSTRUCTORS = [f"torch.nn.{name}" for name in (*table.ACTIVATIONS, *table.DROPOUTS, *table.LOSSES, "Flatten")]
_FUNCTIONS = {"ReLU": "torch.relu", "Sigmoid": "torch.sigmoid", "Tanh": "torch.tanh"}


@rule
def class_not_instance(program: Program) -> Iterator[Finding]:
    """A class is used where an object of it was meant, as in `nn.ReLU(x)`."""
    for call in program.calls("torch.nn.Sequential", *_COMPOSES):
        for item in contained_in(*call.args):
            name = str(item.constant).rpartition(".")[2] if item.kind is Kind.LIBRARY else ""
            if name[:1].isupper() and item.is_written:
                yield _without_parentheses(program, item, name, f"is given to {call}", call)
    for call in program.calls(*_CONSTRUCTORS):
        callee = next(
            (
                one
                for one in program.values_at(getattr(call.node, "func", None) or ast.Name(""))
                if one.frame is call.frame
            ),
            None,
        )
        if _is_given_data(call) and callee is not None and callee.constant == call.name:
            yield _called_on_data(program, call, callee)
    for call in failing_calls(program) if failed_with(program, "argument: 'self'|no attribute '_apply'") else ():
        model = failing_value(program, getattr(getattr(call.node, "func", None), "value", None))
        if model is not None and isinstance(model.object, Class) and kind_of_class(model.object) is Kind.MODULE:
            named = [one for one in same_binding.upstream(model) if one.is_written][-1]
            advice = f"build the model with `{model.object.node.name}(...)`"
            yield Finding(named, f"{named} is a class, not an instance of it; {advice}", crash=call)


def _is_given_data(call: Call) -> bool:
    """A loss's first setting may be a tensor of weights, but its second is never one."""
    if call.op in table.LOSSES:
        return len(call.args) == 2 and (call.args[1].kind is Kind.TENSOR or bool(call.args[0].graph))
    return len(call.args) == 1 and call.args[0].kind is Kind.TENSOR and call.args[0].rank != 0 and not call.keywords


def _without_parentheses(program: Program, value: Value, name: str, use: str, crash: Call) -> Finding:
    named = [one for one in same_binding.upstream(value) if one.is_written][-1]
    message = f"{named} is a class, not an instance of it, and {use}"
    reads = (one for twin in program.values_at(named.node) for one in same_binding.downstream(twin) if one.is_written)
    called = {
        node for one in reads if isinstance(node := parent_of(one.source, one.node), ast.Call) and node.func is one.node
    }
    is_built = any(call.node in called and not _is_given_data(call) for call in program.ops(name))
    if name in _TAKE_NOTHING and not is_built and not isinstance(getattr(named.node, "ctx", None), ast.Store):
        return Finding(named, message, Fix.safe(Wrap(named.source, named.node, f"{HOLE}()")), crash=crash)
    return Finding(named, f"{message}; make an object of it first, with its settings in parentheses", crash=crash)


def _called_on_data(program: Program, call: Call, callee: Value) -> Finding:
    # The error comes when the layer that this makes is taken for a tensor.
    later = (
        one for one in failing_calls(program) if one is call or not set(call.result.downstream()).isdisjoint(one.inputs)
    )
    crash = next(later, None) or next(iter(readers(same_object.downstream(call.result))), call)
    is_direct = not any(one.is_written for one in list(same_binding.upstream(callee))[1:])
    if is_direct and (function := library_spelling(call.frame, call.time, _FUNCTIONS.get(call.op, "?"))):
        message = f"{callee} is a class, so this makes a layer and does not apply one to {call.args[0]}"
        return Finding(callee, message, Fix.safe(Replace(call.source, callee.node, function)), crash=crash)
    return _without_parentheses(
        program, callee, call.op, f"its constructor is given {call.args[0]} ({line_of(call)})", crash
    )
