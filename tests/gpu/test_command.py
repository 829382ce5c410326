import os
import subprocess
from pathlib import Path

from support.interpreter import python

COMMAND = Path(__file__).with_name("run.py")
SCRIPT = """
import sys, torch
assert sys.argv[1:] == ["--name", "a]b"]
model = torch.nn.Linear(4, 2).cuda()
model(torch.ones(3, 4){}).sum().backward()
"""
SETTINGS = 'entry = "job.py"  # a comment\nargs = [\n  "--name",\n  "a]b",\n]\ncrashes = true\n'


def write_case(folder, settings, before, after):
    for layer, move in (("input", before), ("expected", after)):
        (folder / layer).mkdir(parents=True)
        (folder / layer / "job.py").write_text(SCRIPT.format(move))
    (folder / "case.toml").write_text(settings)


def run(tmp_path, *arguments):
    """Run the command where no GPU is visible and the project's dependencies cannot be imported."""
    for package in ("libcst", "click", "pytest", "pathspec", "platformdirs"):
        (tmp_path / f"{package}.py").write_text("raise ImportError")
    environment = {**os.environ, "PYTHONPATH": str(tmp_path), "CUDA_VISIBLE_DEVICES": ""}
    command = [python(), "-B", COMMAND, *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=900)


def test_golden_cases_are_run_without_the_projects_dependencies(tmp_path):
    rule = tmp_path / "golden" / "rule"
    write_case(rule / "repaired", SETTINGS, "", ".cuda()")
    write_case(rule / "still-broken", SETTINGS, "", "")
    write_case(rule / "never-broken", SETTINGS, ".cuda()", ".cuda()")
    write_case(rule / "lacks-a-package", SETTINGS + 'needs = ["no_such_package"]\n', "", "")
    write_case(rule / "for-a-later-torch", SETTINGS + 'since_torch = "99.0"\n', ".cuda()", ".cuda()")
    write_case(rule / "only-read", "crashes = false\n", "", "")
    result = run(tmp_path, "--simulated", "--only", "golden", "--golden", rule.parent)
    assert "Golden cases: 1 passed, 2 failed, 2 skipped" in result.stdout, result.stdout + result.stderr
    assert "rule/still-broken: expected/ should have passed" in result.stdout
    assert "rule/never-broken: input/ should have failed" in result.stdout
    assert result.returncode == 1


def test_it_runs_in_parts_and_stops_in_time(tmp_path):
    for name in "abc":
        write_case(tmp_path / "golden/rule" / name, SETTINGS, "", ".cuda()")
    flags = ["--simulated", "--only", "golden", "--golden", tmp_path / "golden", "--jobs", "1"]
    assert "Golden cases: 1 passed, 0 failed" in run(tmp_path, *flags, "--part", "2/2").stdout
    late = run(tmp_path, *flags, "--minutes", "0")
    assert "3 were not run" in late.stdout and late.returncode == 1


def test_a_machine_without_a_gpu_is_an_error(tmp_path):
    result = run(tmp_path)
    assert result.returncode == 2
    assert "no GPU is visible" in result.stderr
