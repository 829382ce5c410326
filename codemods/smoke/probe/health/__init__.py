"""Measure whether the script learns: what each optimizer does, and what the losses and layers are given."""

from __future__ import annotations

import os

from .. import events
from . import checkpoints, features, labels, layers, optimizers, sequences, streams


def install() -> None:
    layers.install()
    optimizers.install()
    checkpoints.install()
    streams.install()
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=optimizers.ledgers.clear)


def report() -> None:
    trainings = [ledger.summary() for ledger in optimizers.ledgers]
    health = {
        "optimizers": trainings,
        "left_out": optimizers.left_out(),
        "sequence_layers": sequences.calls,
        "labels": labels.summary(),
        "leaks": features.summary(),
        "empty_loads": checkpoints.empty_loads,
        "overwritten": checkpoints.overwritten,
        "used_up": streams.used_up,
    }
    events.emit("health", sum(training["steps"] for training in trainings), health)
