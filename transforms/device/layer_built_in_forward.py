"""## Why it matters

A layer that `forward` builds gets new random weights on every call, and no optimizer knows of it. It is also on the
CPU, so on a GPU the call raises. Moving it would stop the crash and leave a model that cannot learn, so there is no
fix: only the author can say which sizes the layer has in `__init__`.

## Example

```python
def forward(self, x):
    features = self.body(x)
    return nn.Linear(features.size(1), 10)(features)
```

Build it in `__init__`. If its input size is only known later, `nn.LazyLinear` and its kin work that out.

## When it holds back

- Layers without weights, such as `nn.ReLU()`, may be built anywhere.
- A layer whose weights are set or loaded, a normalisation, and a layer that is built once and kept are only reported
  where they crash.
"""

from collections.abc import Iterator

from codemods.facts.tables.layer_table import NORMS
from codemods.rules import Finding, Program, line_of, rule, shape_of, suits_any_operand

from ._clash_causes import DeviceCause, blamed_on
from ._registration import BuiltInForward, built_in_forward, weights_are_handled


@suits_any_operand
@rule
def layer_built_in_forward(program: Program) -> Iterator[Finding]:
    """`forward` builds a layer with weights, which is never trained and is not on the model's device."""
    crashes = {blame.module: blame.clash.call for blame in blamed_on(program, DeviceCause.BUILT_IN_FORWARD)}
    for built in built_in_forward(program):
        crash = crashes.get(built.layer)
        if crash is None and not (program.trains and _should_learn(program, built)):
            continue
        given = built.used.args[0] if built.used.args else None
        seen = f" (its input is {shape_of(given)})" if given is not None and given.shape else ""
        when = "after the model was moved" if built.is_kept else "with new weights on every call"
        raises = f", and is on the CPU when {line_of(crash, built.made)} gives it a GPU tensor" if crash else ""
        message = (
            f"{built.made} is built in `forward`, {when}, so it is never trained{raises}; build it in `__init__`, "
            f"with a fixed input size or as a lazy layer{seen}"
        )
        yield Finding(built.made, message, crash=crash)


def _should_learn(program: Program, built: BuiltInForward) -> bool:
    is_norm = built.layer.type.rpartition(".")[2] in NORMS
    is_fixed = is_norm or not built.used.grad_enabled or weights_are_handled(program, {built.layer})
    return not built.is_kept and not is_fixed
