"""Whether an optimizer's loss has blown up."""

from __future__ import annotations

import math
from itertools import takewhile

from codemods.facts.training.health import health_of
from codemods.rules import Program, shared
from codemods.smoke.health import Training

_GROWTH = 1e3


def finite_losses(training: Training) -> list[float]:
    return list(takewhile(math.isfinite, training.losses))


@shared
def diverged(program: Program) -> Training | None:
    """The last optimizer, if its loss ends far above where it began. An earlier one may be a search's trial."""
    for training in [one for one in health_of(program).optimizers if one.steps][-1:]:
        losses = finite_losses(training)
        if len(losses) > 1 and losses[0] > 0 and losses[-1] > _GROWTH * max(losses[0], 1.0):
            return training
    return None
