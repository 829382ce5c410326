"""What a run measures of whether the script learns."""

import pytest

GAN = """
    critic = nn.Linear(3, 1).to(device)
    for_critic = torch.optim.SGD(critic.parameters(), lr=0.0)
    for _ in range(3):
        fake = model(torch.ones(2, 4, device=device))
        for_critic.zero_grad()
        (critic(fake.detach()).sum() * 0 + 7).backward()
        for_critic.step()
        optimizer.zero_grad()
        (critic(fake).sum() * 0 - 2).backward()
        optimizer.step()
    """


def test_each_optimizer_has_its_own_losses(bench):
    generator, critic = bench.passes(GAN).health.optimizers
    assert (generator.losses, critic.losses) == ((-2.0,) * 3, (7.0,) * 3)
    assert generator.piled == critic.piled == 0


def test_weights_are_named_and_followed(bench):
    (training,) = bench.passes(
        "model.bias.requires_grad_(False)\nfor _ in range(3): learn(*examples(4))"
    ).health.optimizers
    assert [(one.name, one.has_gradient, one.moved) for one in training.weights] == [
        ("weight", True, True),
        ("bias", False, False),
    ]
    assert training.share_moved == 12 / 15
    assert bench.line(training.weights[0].made[-1]).startswith("model = ")


@pytest.mark.parametrize(
    ("between", "piled"),
    [
        ("pass", 3),
        ("optimizer.zero_grad(set_to_none=False)", 0),
        ("for p in model.parameters(): p.grad *= 0.9", 0),
        ("for p in model.parameters(): p.grad.data.zero_()", 0),
    ],
)
def test_gradients_pile_up_only_if_nothing_touches_them(bench, between, piled):
    body = (
        "for _ in range(4):\n    model(torch.ones(4, device=device)).sum().backward()\n    optimizer.step()\n    "
        f"{between}"
    )
    assert bench.passes(body).health.optimizers[0].piled == piled


def test_piling_is_counted_for_each_weight(bench):
    body = """
        for _ in range(4):
            model.bias.grad = None
            model(torch.ones(4, device=device)).sum().backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
        """
    (training,) = bench.passes(body).health.optimizers
    assert [(one.name, one.piled) for one in training.weights] == [("weight", 3), ("bias", 0)]


def test_a_closure_clears_its_gradients_inside_the_step(bench):
    body = """
        search = torch.optim.LBFGS(model.parameters(), max_iter=2)
        def closure():
            search.zero_grad()
            loss = model(torch.ones(4, device=device)).square().sum()
            loss.backward()
            return loss
        for _ in range(3): search.step(closure)
        """
    assert bench.passes(body).health.optimizers[1].piled == 0


def test_weights_that_are_changed_by_hand_are_not_left_out(bench):
    body = """
        fixed, averaged = nn.Linear(4, 4), nn.Linear(4, 4)
        for _ in range(4):
            learn(fixed(averaged(torch.ones(2, 4))), torch.tensor([0, 1]))
            for weight in averaged.parameters(): weight.data.mul_(0.9)
        """
    assert len(bench.passes(body).health.left_out) == 2


@pytest.mark.parametrize(
    ("loss", "operation", "cause", "in_backward"),
    [
        ("(out * 0).log().sum()", "log", "logarithm of zero", False),
        ("(out * 0).sqrt().sum()", "sqrt", "root of zero", True),
        ("out.masked_fill(out == out, -torch.inf).softmax(0).sum()", "softmax", "masked row", False),
        ("out[:1].std()", "std", "deviation of one number", False),
        ("(out.abs() + 200).exp().sum()", "exp", "overflow", False),
    ],
)
def test_a_second_run_finds_the_first_value_that_is_not_finite(bench, loss, operation, cause, in_backward):
    body = (
        f"for _ in range(2):\n    out = model(torch.ones(4, device=device))\n    loss = {loss}\n    loss.backward()\n  "
        "  optimizer.step()"
    )
    origin = bench.fails(body).failure.origin
    assert (origin.operation, origin.cause, origin.in_backward) == (operation, cause, in_backward)
    assert bench.line(origin.stack[-1]) == f"loss = {loss}"
