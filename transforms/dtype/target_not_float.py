"""## Why it matters

The binary cross-entropies take float targets, and `BCELoss` and `HuberLoss` insist on the very dtype of the
prediction. Integer, bool or float64 targets raise "Found dtype Long but expected Float", for some losses only in
`backward`.

## Example

```diff
-real = torch.full((n,), 1)
+real = torch.full((n,), 1, dtype=torch.float32)
 loss = F.binary_cross_entropy(critic(images).view(-1), real)
```

## When it holds back

- Mixed dtypes that the loss accepts are left alone. Whether `MSELoss` does depends on the version of torch, so it
  is reported only when a run fails in its `backward`.
- Binary targets outside 0..1 (classes 1 and 2, masks of 0 and 255) are explained: cast, they would train silently on
  a loss that means nothing. If their range is unknown, or rests on a sample, the fix is unsafe.
- Class indices against several scores a row are explained, since the loss is the wrong one.
- So are raw bytes against a sigmoid or a tanh, which must be scaled too.
- Labels that are also printed, saved, put into names or used as positions are cast only where the loss takes them.
- Fractions that are written into integers, as in `labels[:n] = 0.9`, are lost. The cast goes before that, or nowhere.
"""

from collections.abc import Iterator

from codemods.facts.library.loss_dtypes import BINARY_LOSSES, REFUSED_IN_BACKWARD, REFUSED_TARGETS, VARIES_BY_VERSION
from codemods.facts.queries.classes import class_count
from codemods.facts.queries.contents import awaits_run, reaches_bounds, sample_note, span_of_values
from codemods.facts.queries.phrases import dtype_origin
from codemods.facts.queries.scaling import is_out_of_reach
from codemods.rules import (
    Call,
    Cast,
    Fault,
    Finding,
    Fix,
    Kind,
    LossCall,
    Program,
    Release,
    Value,
    line_of,
    loss_calls,
    name_of,
    remedies,
    rule,
    same_memory,
    suits_any_operand,
)


@suits_any_operand
@rule
def target_not_float(program: Program) -> Iterator[Finding]:
    """A loss that takes float32 targets gets integers, bools or float64."""
    faults, crashes, unproved = [], {}, set()
    for loss in loss_calls(program):
        target, crash = loss.target, _crash_of(loss)
        if crash is None:
            continue
        is_binary = loss.name in BINARY_LOSSES and target.dtype != "bool"
        if is_binary and (objection := _objection(program, loss)):
            yield Finding(target, f"{target} is {target.dtype}, but {loss.call} takes floats{objection}", crash=crash)
            continue
        if loss.name not in BINARY_LOSSES and is_out_of_reach(loss):
            message = (
                f"{target} is {target.dtype}, but {loss.call} takes floats, and compares them with outputs of at "
                "most 1; scale them as well as casting them"
            )
            yield Finding(target, message, crash=crash)
            continue
        if (
            is_binary
            and loss.name.endswith("logits")
            and not (_is_in_range(target) and not sample_note([target.contents]))
        ):
            unproved.add(loss.call)
        crashes[loss.call] = crash
        faults.append(Fault(loss.call, target, Cast(target.dtype or "", "float32")))

    for remedy in remedies(program, faults):
        value, call = remedy.values[0], remedy.faults[0].call
        doubts = [fault.value.contents for fault in remedy.faults if fault.call in unproved]
        message = (
            f"{name_of(value)} is {value.dtype}{dtype_origin(value, value)}; {call} ({line_of(call, value)}) takes "
            f"float32 targets{sample_note(doubts)}{remedy.why_not}"
        )
        fix = Fix(tuple(remedy.edits()), is_safe=not doubts) if remedy.sites else None
        yield Finding(
            value, message, fix, crash=crashes[call], since=Release("torch", "1.6") if _is_filled(value) else None
        )


def _is_filled(target: Value) -> bool:
    """`torch.full(size, 1)` once gave floats."""
    makers = [one.call for one in same_memory.upstream(target) if one.call]
    return any(call.name == "torch.full" and "dtype" not in call.keywords for call in makers)


def _crash_of(loss: LossCall) -> Call | None:
    """The loss, or its `backward`, if the target's dtype makes it raise."""
    dtype = loss.target.dtype
    if loss.target.kind is not Kind.TENSOR or dtype in ("float32", None) or loss.input.dtype not in ("float32", None):
        return None
    # Integers are refused whatever the prediction is; a float only if it differs.
    if loss.input.dtype is None and dtype == "float64":
        return None
    if dtype in REFUSED_TARGETS.get(loss.name, ()):
        return loss.call
    if loss.name not in (*REFUSED_IN_BACKWARD, *VARIES_BY_VERSION):
        return None
    steps = [use for later in loss.call.result.downstream() for use in later.uses if use.op == "backward"]
    if loss.name in VARIES_BY_VERSION:
        steps = [step for step in (*steps, loss.call) if step.failure and "dtype" in step.failure.message]
    return steps[0] if steps and dtype not in ("float16", "bfloat16") else None


def _is_in_range(target: Value) -> bool:
    contents = target.contents
    if contents is None or contents.minimum is None or contents.maximum is None:
        return False
    return contents.minimum >= 0 and contents.maximum <= 1


def _objection(program: Program, loss: LossCall) -> str:
    """Why a cast alone is not known to be right."""
    target = loss.target
    span = span_of_values(target.contents) if target.contents else ""
    if (class_count(loss) or 1) > 1:
        return ", one for each score; for one class a row, use `CrossEntropyLoss`"
    if span and not _is_in_range(target) and (target.seen or reaches_bounds(target)):
        return f" in 0..1, and these are {span}; map them to 0 and 1, or use `CrossEntropyLoss` for more classes"
    if not _is_in_range(target) and awaits_run(program, target) and loss.name.endswith("logits"):
        return " in 0..1; the run did not get far enough to show their range"
    return ""
