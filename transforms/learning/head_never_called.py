"""## Why it matters

Assigning to an attribute that a model lacks adds a layer, and replaces none. The model goes on with its old head,
and the new one is never called. So too for a layer that is set on a `DataParallel` wrapper.

## Example

```python
model = models.vgg16(weights="DEFAULT")
model.fc = nn.Linear(4096, 2)  # its head is `classifier[6]`
```

## When it holds back

- The script calls the new layer itself, takes the model apart, or sets the real head too.
- The model is one of several, or is not among the known classifiers of torchvision and timm.

It explains: the real head may take another number of features.
"""

from collections.abc import Iterator

from codemods.facts.library.vision import HEAD_NAMES, head_of
from codemods.facts.tables.layer_table import WEIGHTED
from codemods.rules import Finding, Instance, Kind, Note, Program, Store, Value, instance_of, options_of, rule

_WRAPPERS = ("torch.nn.DataParallel", "torch.nn.DistributedDataParallel")


@rule
def head_never_called(program: Program) -> Iterator[Finding]:
    """A new head is set under a name that the model does not use."""
    for store in program.stores:
        owner, layer = store.owner, instance_of(store.value)
        if owner is None or layer is None or store.value.kind is not Kind.MODULE or len(options_of(owner)) != 1:
            continue
        model = instance_of(owner) or Instance()
        if model.cls or model.made is None or (path := _path_meant(model, store.name)) is None:
            continue
        if _has_weights(layer) and _is_passed_over(program, store, model, layer, path):
            code = store.source.segment(owner.node)
            message = f"{owner} never calls this `{store.name}`, and keeps its old layer, `{code}{_spelled(path)}`"
            yield Finding(store, message, causes=(Note(model.made, "the model is made here"),))


def _path_meant(model: Instance, name: str | None) -> str | None:
    """Where the layer is that setting `name` fails to replace."""
    if model.type in _WRAPPERS:
        inner = instance_of(model.attributes.get("module")) or Instance()
        if inner.attributes.get(name or "", Value()).kind is Kind.MODULE and inner.cls:
            return f"module.{name}"
        head = head_of(inner, inner.made) if inner.made and not inner.cls and name in HEAD_NAMES else None
        return head and f"module.{head[0]}"
    head = head_of(model, model.made) if model.made and name in HEAD_NAMES else None
    return head[0] if head and head[0].partition(".")[0] != name else None


def _spelled(path: str) -> str:
    return "".join(f"[{part}]" if part.isdigit() else f".{part}" for part in path.split("."))


def _has_weights(layer: Instance) -> bool:
    return any(part.type.rpartition(".")[2] in WEIGHTED for part in layer.submodules())


def _is_passed_over(program: Program, store: Store, model: Instance, layer: Instance, path: str) -> bool:
    """Whether the model runs as it was built, and nothing runs the new layer."""
    called = {call.receiver.object for call in program.ops("forward") if call.receiver and call.time > store.time}
    if model not in called or not called.isdisjoint(layer.submodules()):
        return False

    def is_part(value: Value | None) -> bool:
        if value is None or value.kind not in (Kind.MODULE, Kind.UNKNOWN):
            return False
        return any(one.object is model for one in value.upstream())

    rewired = (*path.split("."), "forward", "_forward_impl", "__class__", None)
    changes = (one.owner for one in program.stores if one.node is not store.node and one.name in rewired)
    edits = (call.receiver for call in program.ops("children", "named_children", "add_module", "append"))
    items = (call.inputs[0] for call in program.ops("setitem", "setattr", "register_forward_hook") if call.inputs)
    return not any(map(is_part, (*changes, *edits, *items)))
