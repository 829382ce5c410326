"""transformers' `Trainer`, Lightning's and Ignite's engines, which own the loop.

Each draws batches into the user's code, inside a loop whose node is its own call. Where it puts the model and the
batches, and whether gradients are on, is left unknown, so that no rule reports what the framework takes care of.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import contextmanager

from ..model.machine import Machine
from ..model.objects import Function, Instance, container_of, instance_of, options_of, unknown
from ..model.sizes import Symbol
from ..model.trace import Call
from ..model.values import CPU, Kind, Value, constant, from_dim, library_name
from .accelerators import hand_over
from .data import batch_of, moved
from .devices import device_named
from .encodings import PADDING_COLLATOR, STACKING_COLLATOR
from .registry import models

TRAINERS = ("transformers.Trainer", "transformers.Seq2SeqTrainer", "transformers.trainer.Trainer")
_PARAMETERS = ("model", "args", "data_collator", "train_dataset", "eval_dataset", "processing_class")
_LIGHTNING = [
    f"{package}.{path}Trainer"
    for package in ("lightning", "lightning.pytorch", "pytorch_lightning")
    for path in ("", "trainer.", "trainer.trainer.")
]
# For each of Lightning's entry points: the step that it calls, with the position and name of that step's loader.
_STEPS = {
    "fit": (("training_step", 1, "train"), ("validation_step", 2, "val")),
    "validate": (("validation_step", 1, "val"),),
    "test": (("test_step", 1, "test"),),
    "predict": (("predict_step", 1, "predict"),),
}
LIGHTNING_RUNS = tuple(f"{name}.{method}" for name in _LIGHTNING for method in _STEPS)
_ENGINE = "ignite.engine.Engine"
_BATCH_HOOKS = ("on_before_batch_transfer", "transfer_batch_to_device", "on_after_batch_transfer")
_KEEP_DTYPES = (32, 16, "32", "16", "bf16", "32-true", "16-mixed", "bf16-mixed")


def _method(owner: Value | None, name: str) -> Function | None:
    """The method of this name, if the project defines it."""
    obj = instance_of(owner)
    found = obj.cls.find(name) if obj and obj.cls else None
    return found.object if found is not None and isinstance(found.object, Function) else None


@contextmanager
def _owned_loop(m: Machine, call: Call, loader: Value) -> Iterator[None]:
    outside, m.grad_enabled = m.grad_enabled, None
    with m.inside("loop", call.node, loader):
        yield
    m.grad_enabled = outside


@models(*TRAINERS, *(f"{name}.__init__" for name in TRAINERS))
def _trainer(_: Machine, call: Call) -> Value:
    trainer = call.receiver or Value(Kind.OBJECT, parents=tuple(call.inputs), object=Instance(call.name, made=call))
    obj = instance_of(trainer) or Instance()
    given = dict(zip(_PARAMETERS, call.args, strict=False)) | call.keywords
    obj.attributes |= {name: value for name, value in given.items() if value.kind is not Kind.NONE}
    if "data_collator" not in obj.attributes:
        pads = "processing_class" in obj.attributes or "tokenizer" in obj.attributes
        default = library_name(PADDING_COLLATOR if pads else STACKING_COLLATOR)
        obj.attributes["data_collator"] = unknown() if call.unplaced else default
    settings = instance_of(given.get("args"))
    made = settings.made if settings else None
    may_cast = settings is not None and (made is None or bool(made.unplaced) or "deepspeed" in made.keywords)
    hand_over(given.get("model") or Value(), may_cast=may_cast)
    return trainer


@models(*(f"{name}.{method}" for name in TRAINERS for method in ("train", "evaluate", "predict")))
def _run(m: Machine, call: Call) -> Value | None:
    trainer, obj = call.receiver, instance_of(call.receiver)
    if trainer is None or obj is None or "model" not in obj.attributes:
        return None
    model, own = obj.attributes["model"], obj.attributes.get
    if call.op == "train":
        datasets = [own("train_dataset"), own("eval_dataset")]
    else:
        datasets = [call.argument(0, "eval_dataset", "test_dataset") or own("eval_dataset")]
    takes_over = any(_method(trainer, name) for name in ("get_train_dataloader", "training_step", "_prepare_inputs"))
    for dataset in datasets:
        if dataset is None or dataset.kind is Kind.DICT or takes_over:
            continue
        settings = {
            "dataset": dataset,
            "collate_fn": own("data_collator") or unknown(),
            "batch_size": from_dim(Symbol()),
        }
        loader = Value(
            Kind.LOADER, parents=(dataset,), object=Instance(TRAINERS[0], made=obj.made, attributes=settings)
        )
        with _owned_loop(m, call, loader):
            batch = moved(batch_of(m, loader, call.node), None)
            if _method(trainer, "compute_loss"):
                m.call_method(trainer, "compute_loss", [model, batch], call.node)
            elif (entries := container_of(batch)) is not None:
                unsure = {} if entries.exact else {name: unknown(*entries.items) for name in _inputs_of(model)}
                m.invoke(model, [], unsure | {str(key): part for key, part in entries.keys.items()}, call.node)
    return unknown(trainer)


def _inputs_of(model: Value) -> list[str]:
    forward = _method(model, "forward")
    parameters: list[ast.arg] = [*forward.node.args.args[1:], *forward.node.args.kwonlyargs] if forward else []
    return [parameter.arg for parameter in parameters]


@models(*LIGHTNING_RUNS)
def _fit(m: Machine, call: Call) -> Value | None:
    model, trainer = call.argument(0, "model"), instance_of(call.receiver)
    if model is None or trainer is None or trainer.made is None:
        return None
    precision = trainer.made.keywords.get("precision")
    may_cast = bool(trainer.made.unplaced) or (precision is not None and precision.constant not in _KEEP_DTYPES)
    hand_over(model, may_cast=may_cast)
    given = [call.argument(1, "train_dataloaders", "dataloaders"), call.keywords.get("datamodule")]
    suppliers = [one for one in given if one and "DataModule" in (instance_of(one) or Instance()).type] + [model]
    for supplier in suppliers:
        for hook in ("prepare_data", "setup"):
            if _method(supplier, hook):
                m.call_method(supplier, hook, [constant(call.op)], call.node)
    for step, position, stage in _STEPS[call.op]:
        if not _method(model, step):
            continue
        loader = call.argument(position, f"{stage}_dataloaders", "dataloaders")
        if loader is None or loader in suppliers or loader.kind is Kind.NONE:
            maker = next((one for one in suppliers if _method(one, f"{stage}_dataloader")), None)
            loader = m.call_method(maker, f"{stage}_dataloader", [], call.node) if maker else None
        if loader is not None and all(option.kind is Kind.LOADER for option in options_of(loader)):
            is_altered = may_cast or any(_method(one, hook) for one in suppliers for hook in _BATCH_HOOKS)
            with _owned_loop(m, call, loader):
                batch = m.element(loader, call.node)
                batch = unknown(batch) if is_altered else moved(batch, None)
                m.call_method(model, step, [batch, Value(Kind.INT), Value(Kind.INT)], call.node)
    hand_over(model, CPU, may_cast=False)  # when it is done, whatever device it used
    return constant(None) if call.op == "fit" else unknown(model)


def returns_to_cpu(call: Call) -> Value | None:
    """The model that this call leaves on the CPU."""
    return call.argument(0, "model") if call.name in LIGHTNING_RUNS and call.modelled else None


@models(*(f"ignite.engine.create_supervised_{role}" for role in ("trainer", "evaluator")))
def _engine(_: Machine, call: Call) -> Value | None:
    model = call.argument(0, "model")
    if model is None or call.unplaced or not {"prepare_batch", "model_fn"}.isdisjoint(call.keywords):
        return None
    device = call.argument(3 if call.op.endswith("trainer") else 2, "device") or Value()
    return Value(Kind.OBJECT, object=Instance(_ENGINE, made=call, attributes={"model": model, "device": device}))


@models(f"{_ENGINE}.run")
def _run_engine(m: Machine, call: Call) -> None:
    """Ignite moves the batches, and not the model. What its handlers do is not known."""
    engine, loader = instance_of(call.receiver), call.argument(0, "data")
    if engine is None or loader is None or not {"model", "device"} <= engine.attributes.keys():
        return  # one that is built from a step function
    if (device := device_named(engine.attributes["device"])) is None:
        return
    with _owned_loop(m, call, loader):
        batch = Value(Kind.TENSOR, parents=(loader, engine.attributes["device"]), device=device)
        batch.locate(loader.node, m.frame, m.block, m.time)
        m.invoke(engine.attributes["model"], [batch], {}, call.node)
