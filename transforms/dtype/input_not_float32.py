"""## Why it matters

A layer's input must have the dtype of its weights, which is float32 unless the program says otherwise. numpy and
pandas make float64 and int64, and images are stored as uint8, so the first layer raises "mat1 and mat2 must have the
same dtype" or "expected scalar type Float". The same goes for a recurrent layer's first state, and for a product with
weights of the program's own, such as `x @ w`.

## Example

```diff
-features = torch.from_numpy(np.random.rand(100, 6))
+features = torch.from_numpy(np.random.rand(100, 6)).float()
 logits = model(features)
```

## When it holds back

- Class targets, embedding ids, and the inputs of a model that is float64 or half on purpose are never cast.
- The cast goes where the tensor is made only if every reader agrees, other scripts included; else where it is used.
  A reader that prints or saves it does not agree, nor does one that works with the float64 numbers apart from a model.
- Bytes whose arithmetic may have wrapped around are explained, and so are integers that fractions were written into.
- Integers that skip the scaling that the same layer's other inputs get are explained and not cast: the crash would be
  gone, and the model would see 0..255. So are ids that skip an embedding which the model has and never calls,
  and bytes that are also the target of a sigmoid or a tanh.
- So is an input that has just been moved by a step too small for float32, as in a finite difference.
- A cast makes a copy, so it goes after any write to the memory that the tensor shares.
- Where an option makes the weights float64, a cast would break that option. That is explained.
"""

from collections.abc import Callable, Iterator
from functools import partial

from codemods.facts.library.dtypes import INTEGERS
from codemods.facts.queries.phrases import dtype_origin, layer_name
from codemods.facts.queries.precision import double_precision_switch
from codemods.facts.queries.scaling import (
    raw_read,
    skipped_embedding,
    skipped_scaling,
    unscaled_reconstruction,
    unused_transform,
)
from codemods.facts.tables.layer_table import FLOAT_LAYERS
from codemods.rules import (
    Call,
    Cast,
    Fault,
    Finding,
    Kind,
    LayerCall,
    Program,
    Requirement,
    Value,
    layer_calls,
    line_of,
    name_of,
    remedies,
    rule,
    suits_any_operand,
    violations,
)

REFUSED = ("float64", "bool", *INTEGERS)


@suits_any_operand
@rule
def input_not_float32(program: Program) -> Iterator[Finding]:
    """A float64 or integer tensor goes into a float32 layer."""
    takers, faults = {}, []
    for call, given, taker, used in _float32_wanted(program):
        if given.kind is not Kind.TENSOR or given.dtype not in REFUSED:
            continue
        if given.dtype in INTEGERS and raw_read(program, given):
            continue  # raw-data-skips-transform explains it
        start = f"{given} is {given.dtype}, but {taker(given)} is float32"
        if used and (scaling := skipped_scaling(program, used)):
            message = (
                f"{start}; a cast alone would skip the preparation that other inputs get "
                f"({line_of(scaling, given)}), so give it the same"
            )
            yield Finding(given, message, crash=call)
        elif step := unused_transform(program, given):
            message = f"{start}; its dataset never applies {step} ({line_of(step, given)}), which would also scale it"
            yield Finding(given, message, crash=call)
        elif loss := unscaled_reconstruction(program, given):
            message = (
                f"{start}; {loss.call} ({line_of(loss.call, given)}) compares these numbers with outputs of at most 1, "
                "so scale them as well as casting them"
            )
            yield Finding(given, message, crash=call)
        elif used and (embedding := skipped_embedding(program, used)):
            message = (
                f"{start}; if these are ids, it should get the output of the embedding ({line_of(embedding, given)})"
            )
            yield Finding(given, message, crash=call)
        else:
            takers[call] = taker
            faults.append(Fault(call, given, Cast(given.dtype or "", "float32")))

    for remedy in remedies(program, faults):
        value, call = remedy.values[0], remedy.faults[0].call
        message = f"{name_of(value)} is {value.dtype}{dtype_origin(value, value)}; {takers[call](value)} is float32"
        if not remedy.sites and (switch := double_precision_switch(program, call.inputs)):
            message += f" unless {switch} ({line_of(switch, value)}) makes it float64, so cast to the weights' dtype"
        fix = remedy.fix()
        yield Finding(value, message + remedy.why_not, fix, crash=call)


def _float32_wanted(program: Program) -> Iterator[tuple[Call, Value, Callable[[Value], str], LayerCall | None]]:
    """Each value that float32 weights refuse, with a way to name those from another place."""
    mixes = violations(program, Requirement.DTYPE)
    layers = {used.call: used for used in layer_calls(program, FLOAT_LAYERS)} if mixes else {}
    for mix in mixes:
        call, given, weights = mix.call, mix.operand, mix.against
        if (used := layers.get(call)) is None:
            yield call, given, partial(_weight_name, weights), None
        elif call.receiver_dtype == "float32":
            yield call, given, partial(layer_name, used), used if given is used.input else None


def _weight_name(weight: Value, seen_from: Value) -> str:
    return f"{weight} ({line_of(weight, seen_from)})"
