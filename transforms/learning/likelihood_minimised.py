"""## Why it matters

An optimizer makes its loss smaller. A log-likelihood is to be made larger, so the loss is its negative. Without the
minus sign, the training drives the likelihood of the data to zero, and the loss falls without bound.

## Example

```
train.py:38  likelihood-minimised  `loss` is a log-likelihood (`F.logsigmoid`, line 18) with no minus sign, so the
    training makes the data less likely; it falls from -3.5 to -412
```

## When it holds back

It needs a run with one optimizer, whose loss is negative and falls. The loss must be nothing but sums and means of
`logsigmoid`, `log_softmax` or `log_prob`; a reward, whose sign is unknown, leaves it quiet.
"""

from collections.abc import Iterator

from codemods.facts.queries.layouts import step_name
from codemods.facts.training.health import health_of
from codemods.facts.training.updates import backward_roots
from codemods.rules import Finding, Note, Program, line_of, rule

from ._divergence import finite_losses
from ._stalls import backwards_before
from ._terms import added_terms

_LIKELIHOODS = ("logsigmoid", "LogSigmoid", "log_softmax", "LogSoftmax", "log_prob")


@rule
def likelihood_minimised(program: Program) -> Iterator[Finding]:
    """A log-likelihood is minimised, for want of a minus sign."""
    trainings = health_of(program).optimizers
    losses = finite_losses(trainings[0]) if len(trainings) == 1 else []
    if len(losses) < 2 or not losses[-1] < losses[0] < 0 or program.has_word("maximize"):
        return
    for backward in backwards_before(program, trainings[0]):
        roots = backward_roots(backward)
        terms = added_terms(roots)
        if all(step_name(term.call) in _LIKELIHOODS for term in terms) and terms[0].call is not None:
            message = (
                f"{roots[0]} is a log-likelihood ({terms[0].call}, {line_of(terms[0].call, backward)}) with no minus "
                f"sign, so the training makes the data less likely; it falls from {losses[0]:.3g} to {losses[-1]:.3g}"
            )
            yield Finding(
                backward, message, causes=(Note(terms[0].call, "this is the log-likelihood"),), explains_the_run=True
            )
