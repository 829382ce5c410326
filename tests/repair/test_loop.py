"""What the repair loop keeps, and what it takes back."""

import ast
from textwrap import dedent

import pytest

from codemods.facts.model.trace import Spot
from codemods.facts.project.workspace import Workspace
from codemods.repair.engine import process
from codemods.repair.request import Policy, Request, Target
from codemods.rewrite.edits import HOLE, Fix, Replace, Wrap
from codemods.rulebook.declaration import Finding, Rule
from codemods.rulebook.discovery import catalogue

TRAINING = """\
import torch
net = torch.nn.Linear(4, 1)
optimizer = torch.optim.SGD(net.parameters(), lr=0.1)
for _ in range(2):
    optimizer.zero_grad()
    net(torch.rand(8, {width})).mean().backward()
    optimizer.step()
"""


def swapping(old, new, *, crashes=False):
    """A rule that replaces one number with another."""

    def check(program):
        for node in ast.walk(program.script.tree):
            if isinstance(node, ast.Constant) and node.value == old:
                spot = Spot(program.script, node)
                fix = Fix.safe(Replace(program.script, node, str(new)))
                yield Finding(spot, f"{old} should be {new}", fix, crash=spot if crashes else None)

    return Rule(f"swap-{old}", "test", "", "", check)


@pytest.fixture
def repair(tmp_path, request):
    def run(files, *rules, targets=("train.py",), named=True, runs=True, policy=None, **options):
        for name, text in files.items():
            (tmp_path / name).write_text(dedent(text))
        session = request.getfixturevalue("smoke_session") if runs else None
        rules = rules or [rule for rule in catalogue().values() if rule.default]
        asked = Request(tuple(rules), fix=True, smoke=session and session.options, policy=policy or Policy(), **options)
        return process(
            [Target(tmp_path / name, named) for name in targets],
            asked,
            session=session,
            workspace=Workspace(cwd=tmp_path),
        )

    return run


def texts(outcome):
    return {change.after.path.name: change.after.text for change in outcome.changes}


def test_a_fix_that_breaks_a_passing_script_is_left_out_and_its_neighbour_kept(repair):
    outcome = repair({"train.py": TRAINING.format(width=4)}, swapping(1, -1), swapping(0.1, 0.1000001))
    assert texts(outcome) == {"train.py": TRAINING.format(width=4).replace("0.1", "0.1000001")}
    assert [(p.rule, p.fixed, p.fix) for p in outcome.problems] == [("swap-1", False, None), ("swap-0.1", True, "safe")]
    assert outcome.verdicts[0].run.status == "passed"


def test_a_fix_that_makes_a_failing_script_fail_sooner_is_left_out(repair):
    assert not repair({"train.py": TRAINING.format(width=5)}, swapping(1, -1)).changes


def test_a_fix_may_uncover_a_fault_that_the_next_pass_mends(repair):
    outcome = repair({"train.py": TRAINING.format(width=4)}, swapping(8, 7.5), swapping(7.5, "2 * 4"))
    assert "rand(2 * 4, 4)" in texts(outcome)["train.py"]
    assert all(problem.confirmed for problem in outcome.problems)


def test_a_passing_run_refutes_a_foretold_crash(repair):
    outcome = repair({"train.py": TRAINING.format(width=4)}, swapping(8, 9, crashes=True))
    assert (outcome.problems, outcome.changes) == ([], [])


def test_an_edit_that_the_run_does_not_reach_is_unconfirmed(repair):
    code = TRAINING.format(width=4) + "def later():\n    return 17\n"
    [problem] = repair({"train.py": code}, swapping(17, 18)).problems
    assert (problem.fixed, problem.confirmed) == (True, False)


def test_what_the_text_proves_is_fixed_after_an_inconclusive_run(repair):
    code = "open('missing.csv')\n" + TRAINING.format(width="4, dtype=torch.float64")
    outcome = repair({"train.py": code})
    assert outcome.verdicts[0].run.status == "inconclusive"
    assert [(p.rule, p.fixed, p.confirmed) for p in outcome.problems] == [("input-not-float32", True, False)]


def test_repairs_before_an_unknown_failure_are_kept_and_lines_are_the_original_ones(repair):
    code = """\
    import torch
    net = torch.nn.Linear(4, 1).cuda()
    for x, y in torch.utils.data.DataLoader([(torch.rand(4), 1)] * 4, batch_size=2):
        net(x).mean().backward()
    raise ValueError("no rule knows this")
    """
    found = [(p.rule, p.place.position.line, p.fixed) for p in repair({"train.py": code}).problems]
    assert found == [("batch-not-on-device", 3, True), ("run-failed", 5, False)]


def test_a_fix_that_does_not_converge_is_not_written(repair):
    assert not repair({"train.py": "x = 1\n"}, swapping(1, "(1 + 0)"), runs=False).changes


def test_a_rule_that_raises_does_not_stop_the_others(repair):
    outcome = repair({"train.py": "x = 1\n"}, Rule("bad", "test", "", "", lambda _: 1 / 0), swapping(1, 2), runs=False)
    assert texts(outcome) == {"train.py": "x = 2\n"}
    assert "the rule bad raised ZeroDivisionError" in outcome.errors[0].cause


SHARED = {
    "data.py": "import numpy as np, torch\ndef load():\n    return torch.from_numpy(np.random.rand(8, 4))\n",
    "train.py": "import torch\nfrom data import load\nx = load()\ntorch.nn.Linear(4, 1)(x).mean().backward()\n",
}


def test_a_lone_module_is_repaired_from_what_its_importers_do(repair):
    outcome = repair(SHARED, targets=["data.py"], runs=False)
    assert texts(outcome) == {"data.py": SHARED["data.py"].replace("4))", "4)).float()")}


def test_a_named_file_that_trains_at_its_top_level_is_run_though_another_imports_it(repair):
    files = {"train.py": TRAINING.format(width=5), "report.py": "from train import net\nprint(net)\n"}
    assert [verdict.run.status for verdict in repair(files, targets=["train.py"]).verdicts] == ["failed"]


def test_a_module_that_another_script_needs_as_it_is_stays(repair):
    other = "import torch\nfrom data import load\ntorch.nn.Linear(4, 1).double()(load())\n"
    outcome = repair({**SHARED, "other.py": other}, runs=False)
    assert texts(outcome) == {"train.py": SHARED["train.py"].replace("load()", "load().float()")}


def test_in_a_folder_only_touched_training_scripts_run_and_are_announced(repair):
    class Listening(Policy):
        def announce(self, message):
            announced.append(message)

    announced = []
    files = {**SHARED, "fine.py": TRAINING.format(width=4)}
    outcome = repair(files, targets=files, named=False, policy=Listening())
    assert [verdict.run.script.name for verdict in outcome.verdicts] == ["train.py"]
    assert announced == ["running train.py to confirm its repair"]


def test_a_model_chosen_by_name_is_followed_once_the_run_has_named_its_class(repair):
    zoo = """\
    import torch
    class Small(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.stem = torch.nn.Conv2d(1, 2, 3)
        def forward(self, x):
            return self.stem(x).mean()
    """
    train = """\
    import importlib, sys, torch
    net = vars(importlib.import_module("zoo"))[(sys.argv + ["Small"])[1]]().to("cuda")
    for (x,) in torch.utils.data.DataLoader(torch.utils.data.TensorDataset(torch.rand(8, 6, 6)), batch_size=4):
        net(x).backward()
    """
    outcome = repair({"zoo.py": zoo, "train.py": train}, unsafe_fixes=True)
    assert {(p.rule, p.confirmed) for p in outcome.problems} == {
        ("missing-channel-dim", True),
        ("batch-not-on-device", True),
    }
    assert list(texts(outcome)) == ["train.py"]


@pytest.mark.parametrize(
    ("header", "footer", "reported"),
    [
        ("try:", "except RuntimeError as error:\n    print(error)", False),
        ("with pytest.raises(RuntimeError):", "", False),
        ("try:", "except KeyboardInterrupt:\n    pass", True),
        ("try:", "except Exception:\n    raise", True),
    ],
)
def test_an_error_that_is_provoked_on_purpose_is_no_finding(repair, header, footer, reported):
    code = f"import pytest, torch\n{header}\n    torch.nn.Conv2d(1, 2, 3)(torch.rand(8, 6, 6))\n{footer}\n"
    assert bool(repair({"train.py": code}, runs=False).problems) == reported


def wrapping(name, template):
    """A careless rule, which puts a template round each name that is appended to a list."""

    def check(program):
        for call in program.ops("append"):
            if isinstance(node := call.args[0].node, ast.Name) and node.id == name:
                yield Finding(call, "wrap it", Fix.safe(Wrap(call.source, node, template)))

    return Rule("wrap", "test", "", "", check)


METER = "def keep(values, value):\n    values.append(value)\n"
KEEPING = "import time, torch\nfrom meter import keep\nvalues = []\nkeep(values, torch.ones(()))\n"


@pytest.mark.parametrize("runs", [False, True])
@pytest.mark.parametrize(
    ("script", "more", "why"),
    [
        ("train.py", "if time.time() < 0:\n    keep([], 2.5)\n", "`.item` at meter.py:2 would get a number"),
        ("other.py", "keep([], None)\n", "for other.py, `.item` at meter.py:2 would get None"),
        ("other.py", "torch.stack(values)\n", "for other.py, `torch.stack` at other.py:5 would get a list of numbers"),
        ("other.py", "values[0].device\n", "for other.py, `.device` at other.py:5 would get a number"),
        ("other.py", "print(sum(values))\n", None),
    ],
)
def test_no_rule_may_bring_a_plain_value_to_code_that_needs_a_tensor(repair, runs, script, more, why):
    files = {"meter.py": METER, "train.py": KEEPING, script: KEEPING + more}
    outcome = repair(files, wrapping("value", f"{HOLE}.item()"), runs=runs)
    assert list(texts(outcome)) == ([] if why else ["meter.py"])
    assert outcome.problems[0].message == (f"wrap it; the usual fix was left out, as {why}" if why else "wrap it")


def test_the_text_alone_takes_back_an_edit_that_brings_a_crash(repair):
    rules = (swapping(8, 9), swapping(5, 6), catalogue()["wrong-in-features"])
    text = TRAINING.format(width=5).replace("Linear(4", "Linear(2 + 3")
    outcome = repair({"train.py": text}, *rules, runs=False)
    assert texts(outcome) == {"train.py": text.replace("(8,", "(9,")}
    (left,) = (problem for problem in outcome.problems if not problem.fixed)
    assert left.message.endswith("as the script would then have wrong-in-features at train.py:2")
