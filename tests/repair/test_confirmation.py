"""What a confirmed fix has been compared with, and what is taken back."""

import ast
from random import Random
from textwrap import dedent

import pytest

from codemods.facts.project.workspace import Workspace
from codemods.repair.engine import process
from codemods.repair.request import Request, Target
from codemods.rulebook.declaration import Rule
from codemods.rulebook.discovery import catalogue
from codemods.rules import Finding, Fix, Insert, Replace, Spot
from codemods.sources.read import read_source

START = """\
import time, numpy as np, torch, torch.nn.functional as F
from torch import nn
from torch.utils.data import DataLoader, Dataset, TensorDataset
rng = np.random.default_rng()
net = nn.Linear(3, 2)
optimizer = torch.optim.SGD(net.parameters(), lr=0.1)
def learn(x, y):
    optimizer.zero_grad()
    F.cross_entropy(net(x), y).backward()
    optimizer.step()
x, y = torch.rand(16, 3), torch.arange(16) % 2
"""
DEFAULT_RULES = tuple(rule for rule in catalogue().values() if rule.default)


@pytest.fixture
def repair(smoke_session, tmp_path):
    def run(body, *rules, **options):
        (tmp_path / "train.py").write_text(START + dedent(body))
        request = Request(rules or DEFAULT_RULES, fix=True, smoke=smoke_session.options, **options)
        outcome = process(
            [Target(tmp_path / "train.py")], request, session=smoke_session, workspace=Workspace(cwd=tmp_path)
        )
        assert not outcome.errors
        text = outcome.changes[0].after.text.removeprefix(START) if outcome.changes else None
        return text, outcome.problems

    return run


def claiming_to_be_safe(old, new):
    def check(program):
        for node in ast.walk(program.script.tree):
            if isinstance(node, ast.expr) and ast.unparse(node) == old:
                yield Finding(Spot(program.script, node), old, Fix.safe(Replace(program.script, node, new)))

    return Rule(f"to-{new}", "test", "", "", check)


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("range(5)", "range(1)", "takes 1 steps and not 5"),
        ("x[:8]", "x[8:]", "changes the loss from"),
        ("x[3:]", "x[4:]", "changes a model's output"),
    ],
)
def test_a_fix_that_changes_the_results_is_taken_back_and_its_neighbour_kept(repair, old, new, why):
    body = "for _ in range(5): learn(x[:8], y[0:8])\nprint(net(x[3:]))\n"
    text, (kept, left) = repair(body, claiming_to_be_safe(old, new), claiming_to_be_safe("y[0:8]", "y[:8]"))
    kept, left = (kept, left) if kept.fixed else (left, kept)
    assert text == body.replace("0:8", ":8")
    assert kept.compared == "the same 5 steps, losses and outputs as the original"
    assert (left.fixed, left.fix) == (False, None) and why in left.message


def test_both_runs_take_the_same_rounds(repair):
    """The fix makes each round so quick that the loop would run whole."""
    body = "for _ in range(200): time.sleep(0.05); learn(x, y)\n"
    text, (problem,) = repair(body, claiming_to_be_safe("0.05", "0"))
    assert text is not None and problem.compared == "the same 4 steps, losses and outputs as the original"


def test_a_script_that_does_not_repeat_itself_confirms_nothing(repair):
    body = "for _ in range(3): learn(x + time.time() % 1, y[0:])\n"
    text, (problem,) = repair(body, claiming_to_be_safe("y[0:]", "y"))
    assert text is not None and (problem.fixed, problem.confirmed) == (True, False)


def test_an_edit_at_the_cause_that_trains_otherwise_moves_to_the_use(repair):
    body = """\
        rows = rng.normal(5, 1, (16, 3))
        inputs = torch.from_numpy(rows)
        exec("rows -= 5")
        for _ in range(3):
            optimizer.zero_grad()
            F.cross_entropy(net(inputs), y).backward()
            optimizer.step()
    """
    text, (problem,) = repair(body)
    assert "net(inputs.float())" in text and "from_numpy(rows)\n" in text
    assert problem.compared == "the same 3 steps, losses and outputs as with each fault mended where it is met"


def test_a_repair_is_not_held_to_a_broadcast_that_it_prevents(repair):
    body = """\
        tiles, masks = torch.rand(4, 6, 6), torch.rand(4, 6, 6)
        conv = torch.nn.Conv2d(1, 1, 1)
        sgd = torch.optim.SGD(conv.parameters(), lr=0.1)
        for _ in range(3):
            sgd.zero_grad()
            (conv(tiles) * masks).sum().backward()
            sgd.step()
    """
    text, (problem,) = repair(body)
    assert text.count("unsqueeze(1)") == 2 and problem.confirmed


def test_a_crash_that_is_repaired_otherwise_than_it_must_be_stays(repair):
    def check(program):
        for call in program.calls("Tensor.double"):
            yield Finding(call, "float64", Fix.safe(Replace(call.source, call.node, "x * 2")), crash=call)

    text, problems = repair("learn(x.double(), y)\n", Rule("doubling", "test", "", "", check))
    assert text is None and "changes the loss" in problems[0].message


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("learn(torch.from_numpy(1.7e9 + rng.uniform(0, 60, (16, 3))), y)", "cannot tell most of a column's values"),
        ("learn(torch.from_numpy(rng.uniform(1e39, 1e40, (16, 3))), y)", "too large for float32"),
        (
            """\
            class Tags(Dataset):
                def __len__(self): return 16
                def __getitem__(self, i): return x[i], torch.tensor([1, self.late] if i % 2 else [0, 1])
            tags = Tags()
            for epoch in range(2):
                tags.late = epoch
                for rows, labels in DataLoader(tags, 8): learn(rows, labels)
            """,
            "not one-hot",
        ),
    ],
)
def test_no_repair_loses_what_the_numbers_mean(repair, body, why):
    text, problems = repair(body, unsafe_fixes=True)
    assert text is None and why in problems[0].message


CRASHES_AND_PILES_UP = "for _ in range(3):\n    F.cross_entropy(net(x.double()), y).backward()\n    optimizer.step()\n"


def test_a_script_with_no_results_gets_every_fix_that_it_needs(repair):
    text, problems = repair(CRASHES_AND_PILES_UP)
    assert "zero_grad" in text and "double" not in text
    assert [problem.confirmed for problem in problems] == [True, True]


def test_or_none_if_unsafe_fixes_are_refused(repair):
    text, problems = repair(CRASHES_AND_PILES_UP, refuses_unsafe_fixes=True)
    assert text is None and "would then run with missing-zero-grad" in problems[0].message + problems[1].message


def test_a_crash_waits_where_two_predictions_meet_in_all_pairs(repair):
    body = """\
        scorer = nn.Linear(3, 1)
        F.mse_loss(scorer(x.double()), scorer(-x).view(-1) + 1).backward()
        """
    text, problems = repair(body)
    assert text is None and any("would then run with column-against-vector" in one.message for one in problems)


def test_a_crash_waits_with_a_fault_of_learning_that_has_no_fix(repair):
    body = """\
        pixels = torch.randint(0, 256, (16, 8, 8), dtype=torch.uint8)
        net = nn.Sequential(nn.Flatten(), nn.Linear(64, 2))
        optimizer = torch.optim.SGD(net.parameters(), lr=0.1)
        for _ in range(3):
            learn(pixels, y)
        """
    text, problems = repair(body)
    assert text is None and any("would then run with pixels-not-scaled" in one.message for one in problems)


def test_a_crash_waits_where_the_loss_would_run_away(repair):
    body = """\
        for step in range(4):
            learn(x.double() * 20**step, y)
        """
    text, problems = repair(body)
    assert text is None and "would then run with loss-diverges" in problems[0].message


def test_a_crash_that_waits_says_what_only_its_repair_showed(repair):
    body = """\
        import pandas as pd
        table = pd.DataFrame({"age": torch.randn(200).double().numpy(), "churn": ["yes", "no"] * 100})
        table = pd.get_dummies(table, dtype=float)
        net = nn.Linear(2, 2)
        optimizer = torch.optim.SGD(net.parameters(), lr=0.1)
        for _ in range(3):
            learn(torch.tensor(table.drop(columns="churn_yes").values), torch.tensor(table["churn_yes"].values).long())
        """
    text, problems = repair(body)
    assert text is None and "column 1 of" in problems[0].related[-1].message


def test_a_crash_waits_where_the_projects_optimizer_may_want_its_gradients_kept(repair):
    body = """\
        class DualAveraging(torch.optim.Optimizer):
            def step(self):
                for weight in self.param_groups[0]["params"]:
                    weight.data = -0.1 * weight.grad
        optimizer = DualAveraging(net.parameters(), {})
        for _ in range(3):
            F.cross_entropy(net(x.double()), y).backward()
            optimizer.step()
        """
    text, problems = repair(body)
    assert text is None and any("would then run with missing-zero-grad" in one.message for one in problems)


def test_a_crash_waits_where_each_step_starts_from_zero(repair):
    body = """\
        for _ in range(3):
            F.cross_entropy(net(x.double()), y).backward()
            for weight in net.parameters():
                nn.init.zeros_(weight)
            optimizer.step()
        """
    text, problems = repair(body)
    assert text is None and any("would then run with missing-zero-grad" in one.message for one in problems)


def test_a_crash_waits_with_a_fault_of_the_loop_that_has_no_fix(repair):
    body = """\
        frozen = nn.Sequential(nn.Linear(3, 3), nn.BatchNorm1d(3)).requires_grad_(False)
        model = nn.Sequential(frozen, nn.Dropout(), net)
        frozen.eval()
        for _ in range(3):
            optimizer.zero_grad()
            F.cross_entropy(model(x.double()), y).backward()
            optimizer.step()
            model.eval()
            with torch.no_grad():
                print(F.cross_entropy(model(x), y).item())
        """
    text, problems = repair(body)
    assert text is None and any("would then run with training-in-eval-mode" in one.message for one in problems)


def test_a_crash_waits_with_a_silent_fault_that_may_be_meant(repair):
    body = """\
        for _ in range(3):
            optimizer.zero_grad()
            F.cross_entropy(net(x.double()).softmax(1), y).backward()
            optimizer.step()
        """
    text, problems = repair(body)
    assert text is None and any("would then run with activation-before-loss" in one.message for one in problems)
    text, _ = repair(body, unsafe_fixes=True)
    assert "softmax" not in text and "double" not in text


def test_a_script_that_crashes_after_some_steps_has_no_results_either(repair):
    body = """\
        for epoch in range(3):
            F.cross_entropy(net(x), y).backward()
            optimizer.step()
            print(net(x.double()).sum().item())
        """
    text, _ = repair(body)
    assert "zero_grad" in text and "double" not in text


def test_a_crash_on_the_cpu_is_confirmed_though_its_rule_is_about_devices(repair):
    text, problems = repair("learn(x, y)\nprint(net.weight.numpy())\n")
    assert "detach" in text and [problem.confirmed for problem in problems] == [True]


def test_a_script_with_results_keeps_them(repair):
    text, _ = repair(CRASHES_AND_PILES_UP.replace(".double()", "") + "print(net(x.double()))\n")
    assert "zero_grad" not in text and "double" not in text


def generated_program(random):
    """A program with faults, and the same with each mended where it is met."""
    change = random.choice(
        ["", "rows -= rows.mean(0)", "rows[:4] = 0", "np.multiply(rows, 3, out=rows)", "scale(rows)"]
    )
    view = random.choice(["rows", "rows[:]", "rows.T.T", "holder['rows']"])
    item = random.choice(["inputs[i]", "inputs[i] + self.count", "inputs[next(self.order)]"])
    loader = "loader = DataLoader(Rows(), 8, shuffle=True)"
    option = random.choice(["net.double()", "rows[0] = 1", "net.bias.data.zero_()", "rows = rows[::-1]"])
    is_rebuilt = random.random() < 0.6
    text = dedent(f"""\
        import functools, sys
        scale = functools.partial(lambda by, table: table.__imul__(by), 2)
        rows = rng.normal(3, 1, (16, 3))
        holder = {{'rows': rows}}
        inputs = torch.from_numpy({view})
        {change if random.random() < 0.5 else ""}
        if "--other" in sys.argv: {option}
        class Rows(Dataset):
            def __init__(self): self.count, self.order = 0, iter([*range(16)] * 9)
            def __len__(self): return 16
            def __getitem__(self, i):
                self.count += {random.choice([0, 1])}
                return {item}, i % 2
        {"" if is_rebuilt else loader}
        for epoch in range(3):
            {loader if is_rebuilt else "pass"}
            for batch, labels in loader:
                optimizer.zero_grad()
                loss = F.cross_entropy(net(batchMENDED), labels)
                loss.backward()
                optimizer.step()
                print(f"{{loss.item():.4f}}")
            {change}
    """)
    return text.replace("MENDED", ""), text.replace("MENDED", ".float()")


@pytest.mark.parametrize("seed", range(24))
def test_whatever_is_confirmed_trains_like_the_reference(repair, smoke_session, tmp_path, seed):
    def printed(body):
        (tmp_path / "other.py").write_text(START + body)
        run = smoke_session.run(read_source(tmp_path / "other.py"), cwd=tmp_path)
        assert run.status == "passed", run.failure
        return run.output

    faulty, reference = generated_program(Random(seed))
    text, problems = repair(faulty)
    if "net.double()" in faulty:
        assert ".float()" not in (text or ""), "it would break the other option"
    else:
        assert text is not None and all(problem.confirmed for problem in problems if problem.fixed), problems
        assert printed(text) == printed(reference)


def test_a_crash_is_confirmed_beside_a_fault_that_only_a_later_run_shows(repair):
    body = """\
        class Net(nn.Module):
            def __init__(self):
                super().__init__()
                self.rnn, self.head = nn.GRU(3, 8), nn.Linear(8, 2)
            def forward(self, x):
                return self.head(self.rnn(x)[0][:, -1])
        net = Net()
        optimizer = torch.optim.SGD(net.parameters(), lr=0.1)
        for x, y in DataLoader(TensorDataset(torch.rand(16, 5, 3).double(), y), batch_size=8):
            learn(x, y)
        """
    text, problems = repair(body, unsafe_fixes=True)
    assert "batch_first=True" in text and [problem.confirmed for problem in problems] == [True, True]


def test_an_unsafe_fix_is_confirmed_when_its_symptom_is_gone(repair):
    piles_up = CRASHES_AND_PILES_UP.replace(".double()", "")
    _, (problem,) = repair(piles_up, unsafe_fixes=True)
    assert problem.compared == "gradients no longer pile up"

    def check(program):
        for call in program.calls("Optimizer.step") if "pass" not in program.script.text else ():
            fix = Fix.unsafe(Insert(call.source, call.statement, "pass"))
            yield Finding(call, "piles up", fix, symptom="piled gradients")

    _, (problem,) = repair(
        piles_up, Rule("useless", "test", "", "", lambda program: list(check(program))[:1]), unsafe_fixes=True
    )
    assert (problem.fixed, problem.confirmed) == (True, False)
