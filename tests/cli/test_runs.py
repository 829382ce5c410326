"""The commands that run the user's code."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support.cli import BROKEN, COMMAND, REPAIRED, call, report, write

from codemods.settings.default_python import default_python


def test_fix_repairs_and_confirms(warm):
    script = write("train.py", BROKEN + "torch.save(net.state_dict(), 'best.pt')\nprint('done')\n")
    result = call("fix", "train.py")
    assert result.exit_code == 0 and script.read_text().startswith(REPAIRED)
    assert "Fixed 1 problem in train.py. Smoke run passed on a simulated CUDA device" in result.stdout
    assert "2 steps, loss " in result.stdout and "unconfirmed" not in result.stdout
    assert os.listdir() == ["train.py"]


def test_the_last_loss_is_that_of_the_last_step(warm):
    write("train.py", REPAIRED + "(net(inputs).sum() * 0 + 500).backward()\n")
    [run] = report("smoke", "train.py")["runs"]
    assert run["last_loss"] < 5


def test_an_inconclusive_run_still_fixes_what_the_text_proves(warm):
    script = write("train.py", "open('missing.csv')\n" + BROKEN)
    result = call("fix", "train.py")
    assert result.exit_code == 1 and script.read_text().endswith(REPAIRED)
    assert "inconclusive" in result.stdout and "1 edit is unconfirmed" in result.stdout


def test_an_edit_behind_a_crash_is_unconfirmed_for_that_reason(warm):
    write("train.py", "{}[len(__name__)]\n" + BROKEN)
    assert "1 edit is unconfirmed, as the script still fails" in call("fix", "train.py").stdout


def test_a_failure_is_shown_at_the_line_that_the_user_saved(warm):
    write("train.py", BROKEN + "print('last words')\nraise KeyError('boom')\n")
    [run] = report("fix", "--dry-run", "train.py")["runs"]
    assert (run["script"], run["status"], run["device"]) == ("train.py", "failed", "simulated")
    assert run["failure"]["stack"][-1].items() >= {"line": 16, "code": "raise KeyError('boom')"}.items()
    assert "last words" in run["output"]


def write_notebook(*sources):
    cells = [{"cell_type": "code", "metadata": {}, "outputs": [], "source": source} for source in sources]
    write("train.ipynb", json.dumps({"nbformat": 4, "nbformat_minor": 0, "metadata": {}, "cells": cells}))


def test_a_reason_names_the_line_that_the_user_saved(warm):
    write_notebook(BROKEN, "total = 0\nfor _ in range(10**6):\n    total += net(inputs).numel()\n1 / (total > 10**6)")
    [run] = report("fix", "--dry-run", "train.ipynb")["runs"]
    assert "shortening the loop at train.ipynb:cell 2:2 may" in run["reason"]


def test_a_notebooks_magics_are_shown_as_written(warm):
    write_notebook("!pip install a\n!git clone b", "%cd b")
    output = call("check", "--run", "train.ipynb").stdout
    assert "train.ipynb:cell 2:1  %cd b\n" in output
    assert "note: skipped `!pip install a`, `!git clone b`\n" in output


def test_scripts_get_their_arguments_from_the_call_or_the_configuration(warm):
    write("train.py", REPAIRED + "import sys\nprint(sys.argv[1:])\n")
    write("pyproject.toml", '[tool.torchmend.script-args]\n"train.py" = "--data \'my set\'"\n')
    assert "['--data', 'my set']" in report("check", "--run", "train.py")["runs"][0]["output"]
    assert "['--help', '--']" in report("check", "--run", "train.py", "--", "--help", "--")["runs"][0]["output"]


def test_smoke_runs_a_module_and_shows_each_operand():
    write("package/__init__.py", "")
    write("package/settings.py", "NAME = 'from the package'\n")
    write("package/train.py", "from .settings import NAME; print(NAME)\n" + BROKEN)
    result = call("smoke", "--device", "simulated", "--timeout", "300", "--verbose", "-m", "package.train")
    assert result.exit_code == 1 and "Smoke run failed on a simulated CUDA device" in result.stdout
    assert "package/train.py:13  loss = nn.functional.cross_entropy(net(inputs), labels)" in result.stdout
    rows = [" ".join(line.split()) for line in result.stdout.splitlines()]
    assert any("`inputs` cpu float32 (8, 4) from package/train.py:" in row for row in rows)
    assert any("cuda float32 (3, 4)" in row for row in rows)
    assert "from the package" in result.stdout and "Traceback" in result.stdout


def test_an_interpreter_that_is_not_there_is_a_wrong_call():
    script = write("train.py")
    result = call("fix", "train.py", "--python", "./no-python")
    assert result.exit_code == 2 and "no-python" in result.stderr and "itself failed" not in result.stderr
    assert script.read_text() == BROKEN


@pytest.mark.parametrize("has_torch", [True, False])
def test_the_active_environment_runs_the_script_if_it_has_torch(monkeypatch, has_torch):
    python = write("env/bin/python", "").absolute()
    Path("env/lib/python3.12/site-packages", "torch" if has_torch else "other").mkdir(parents=True)
    monkeypatch.setenv("VIRTUAL_ENV", str(python.parent.parent))
    assert default_python() == (str(python) if has_torch else sys.executable)


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_fix_writes_nothing_and_cleans_up(tmp_path, number):
    script, scratch = write("train.py"), tmp_path / "scratch"
    command = [*COMMAND, "fix", "train.py", "--scratch-dir", str(scratch)]
    # A shell's background job ignores SIGINT, and so would its children.
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    ) as process:
        while process.poll() is None and not any(scratch.glob("*/run-*")):
            time.sleep(0.01)
        process.send_signal(number)
        _, errors = process.communicate(timeout=300)
    assert process.returncode == 128 + number and "Traceback" not in errors
    assert script.read_text() == BROKEN and os.listdir(scratch) == []


def test_a_bare_fix_names_the_training_scripts_that_it_did_not_run(warm):
    write("train.py", REPAIRED + "raise KeyError('boom')\n")
    write("notes.py", "print('no training here')\n")
    printed = call("fix").stdout
    assert "1 training script was not run: train.py." in printed and "No problems found" not in printed
    assert report("fix")["not_run"] == ["train.py"]
    assert report("fix", "--no-run")["not_run"] == report("fix", "train.py")["not_run"] == []


def test_a_run_that_stays_on_the_cpu_neither_refutes_nor_confirms_a_device_fix(warm):
    write("train.py", "import sys\n" + BROKEN.replace("torch.cuda.is_available()", '"--cuda" in sys.argv'))
    result = report("fix", "--dry-run", "train.py")
    assert [(one["rule"], one["fixed"], one["confirmed"]) for one in result["findings"]] == [
        ("batch-not-on-device", True, False)
    ]
    [run] = result["runs"]
    assert (run["status"], run["used_device"]) == ("passed", False) and "stayed on the CPU" in run["notes"][-1]
    assert report("fix", "--dry-run", "train.py", "--", "--cuda")["findings"][0]["confirmed"]


def test_a_shortened_run_says_how_much_of_the_data_it_saw(warm):
    write("train.py", REPAIRED.replace("(16,", "(400_000,"))
    assert "of 50,000 batches" in call("smoke", "train.py").stdout
    assert report("smoke", "train.py")["runs"][0]["coverage"].items() >= {"total": 50_000, "unit": "batches"}.items()


def test_a_run_that_skips_epochs_says_so_though_each_epoch_is_whole(warm):
    loop = "for epoch in range(500_000):\n    for x in torch.ones(2, 1):\n        (w * x).sum().backward()\n"
    write("train.py", f"import torch\nw = torch.ones(1, requires_grad=True)\n{loop}")
    assert "of 500,000 rounds" in call("smoke", "train.py").stdout


def test_smoke_says_why_a_script_does_not_learn():
    write("train.py", REPAIRED.replace("optimizer.step()", "pass"))
    result = call("smoke", "--device", "simulated", "train.py")
    assert result.exit_code == 1 and "missing-step" in result.stdout and "Smoke run passed" in result.stdout
    assert "0 steps  0% of its weights moved" in result.stdout
