from dataclasses import replace
from pathlib import Path

import pytest
from support.cli import BROKEN, LOOP, NEEDS_UNSAFE, REPAIRED, RULE, UNSAFE_RULE, call, flagged, report, write

from codemods.rulebook.discovery import catalogue
from codemods.settings.config import read_config
from codemods.settings.ignores import is_ignored
from codemods.settings.selection import Selection, enabled_rules
from codemods.sources.read import source_from_bytes, source_from_cells
from codemods.sources.source import Position


def configure(text, folder="."):
    return write(Path(folder, "pyproject.toml"), f"[tool.torchmend]\n{text}\n")


@pytest.mark.parametrize(
    ("config", "flags", "found"),
    [
        ("", [], True),
        (f'ignore = ["{RULE}"]', [], False),
        ('ignore = ["device"]', [], False),
        ('select = ["dtype"]', [], False),
        ("select = []", [], False),
        (f'select = ["dtype"]\nextend-select = ["{RULE}"]', [], True),
        (f'select = ["{RULE}"]\nignore = ["device"]', [], True),
        (f'select = ["device"]\nignore = ["{RULE}"]', [], False),
        ("", ["--select", "cpu-only-script"], True),
        ('select = ["cpu-only-script"]', ["--ignore", RULE], False),
        (f'ignore = ["{RULE}"]', ["--select", RULE], True),
        (f'ignore = ["{RULE}"]', ["--isolated"], True),
        ('select = ["dtype"]', ["--extend-select", "shape,device"], True),
        ("", ["--select", "all", "--ignore", "device"], False),
        (f'per-file-ignores = {{ "old/*.py" = ["{RULE}"] }}', [], False),
        (f'per-file-ignores = {{ "new/*.py" = ["{RULE}"] }}', [], True),
        ('exclude = ["old"]', [], False),
        ('exclude = ["./old/"]', [], False),
        ('exclude = ["old"]', ["old/train.py"], True),
        ('exclude = ["old"]', ["old/train.py", "--force-exclude"], False),
    ],
)
def test_the_configuration_and_the_flags_choose_the_findings(config, flags, found):
    write("old/train.py")
    configure(config)
    assert (RULE in [finding["rule"] for finding in report("check", *flags)["findings"]]) == found


def test_an_opt_in_rule_is_quiet_unless_selected(monkeypatch):
    monkeypatch.setitem(catalogue(), "tidy", replace(catalogue()[RULE], name="tidy", default=False))
    assert "tidy" not in enabled_rules(Selection())
    assert enabled_rules(Selection(extend=("tidy",))) == enabled_rules() | {"tidy"}


def test_each_file_follows_the_nearest_configuration():
    for folder in ("a", "b", "c"):
        write(f"{folder}/train.py")
    configure('ignore = ["device"]')
    configure("", "b")
    write("c/pyproject.toml", "[tool.ruff]\n")
    assert flagged() == ["b/train.py"]
    assert flagged("--config", "b/pyproject.toml") == ["a/train.py", "b/train.py", "c/train.py"]


def test_the_configuration_can_allow_unsafe_fixes():
    script = write("train.py", NEEDS_UNSAFE)
    configure(f'unsafe-fixes = true\nselect = ["{UNSAFE_RULE}"]')
    call("fix", "--no-run", "--no-unsafe-fixes")
    assert script.read_text() == NEEDS_UNSAFE
    assert call("fix", "--no-run").exit_code == 0 and script.read_text() != NEEDS_UNSAFE


def test_an_excluded_module_is_not_edited_through_the_script_that_imports_it():
    head, _, body = BROKEN.partition(LOOP)
    indented = "".join(f"    {line}" for line in (LOOP + body).splitlines(keepends=True))
    module = write("vendored.py", f"from torch import nn\ndef train(net, loader, optimizer, device):\n{indented}")
    write("train.py", f"from vendored import train\n{head}train(net, loader, optimizer, device)\n")
    before = module.read_text()
    config = configure('exclude = ["vendored.py"]')
    call("fix", "--no-run", "train.py")
    assert module.read_text() == before
    config.unlink()
    call("fix", "--no-run", "train.py")
    assert ".to(device)" in module.read_text()


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("selct = []", "did you mean `select`?"),
        ("unsafe_fixes = true", "did you mean `unsafe-fixes`?"),
        ('ignore = ["batch-not-on-devise"]', f"did you mean `{RULE}`?"),
        ('per-file-ignores = { "*.py" = ["devise"] }', "did you mean `device`?"),
        ('select = "device"', "must be a list of strings"),
        ('unsafe-fixes = "no"', "must be true or false"),
        ("smoke = 3", "must be a table"),
        ("smoke.steps = 1.5", "a whole number above 0"),
        ("smoke.timeout = true", "a number above 0"),
        ("smoke.time-out = 5", "did you mean `timeout`?"),
        ("select = [", "not valid TOML"),
    ],
)
def test_a_faulty_configuration_stops_the_fix_and_says_why(config, message):
    script = write("train.py")
    configure(config)
    [error] = report("fix", "--no-run")["errors"]
    assert error["path"] == "pyproject.toml" and message in error["message"]
    assert script.read_text() == BROKEN


@pytest.mark.parametrize(("start", "end"), [("\ufeff", "\r\n"), ("", "\r")])
def test_a_configuration_saved_with_a_bom_or_other_line_ends_is_read(start, end):
    write("données/train.py")
    write("pyproject.toml", f'{start}[tool.torchmend]{end}exclude = ["données"]{end}')
    assert flagged() == []


def test_smoke_paths_are_relative_to_the_configuration(project):
    config = read_config(project / configure('smoke = { python = "env/python", scratch-dir = "big" }', "sub"))
    assert config.smoke == {"python": str(project / "sub/env/python"), "scratch_dir": project / "sub/big"}


def test_folders_honour_gitignore_and_skip_environments():
    write(".git/info/exclude", "private.py\n")
    write(".gitignore", "runs/\n*_old.py\n!\n")
    write("src/.gitignore", "!keep_old.py\n")
    write("env/pyvenv.cfg", "")
    skipped = ["private.py", "runs/a.py", "src/b_old.py", "env/c.py", ".ipynb_checkpoints/d.py", "._e.py", "f.txt"]
    skipped.append(".history/train_20240101.py")
    for name in (*skipped, "src/keep_old.py", "src/train.py"):
        write(name)
    Path("src/loop").symlink_to("..")
    assert flagged() == flagged("src") == ["src/keep_old.py", "src/train.py"]
    assert flagged("runs", "private.py") == ["private.py", "runs/a.py"]


def test_a_file_reached_twice_is_fixed_once():
    script = write("train.py")
    Path("link.py").symlink_to("train.py")
    assert len(report("fix", "--no-run", ".", "train.py", "link.py")["findings"]) == 1
    assert script.read_text() == REPAIRED and Path("link.py").is_symlink()


def test_an_ignored_finding_is_neither_listed_nor_fixed():
    lines = BROKEN.splitlines()
    write("train.py")
    lines[report("check")["findings"][0]["line"] - 1] += f"  # torchmend: ignore[{RULE}]"
    script = write("train.py", "\n".join(lines))
    assert call("fix", "--no-run").exit_code == 0 and script.read_text() == "\n".join(lines)


def test_a_misspelt_ignore_comment_is_pointed_out():
    write("train.py", "# torchmend: ignore[batch-not-on-devise]\n" + BROKEN)
    result = call("check")
    assert result.exit_code == 1
    assert "warning: train.py:1" in result.stderr and f"did you mean `{RULE}`" in result.stderr


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("a\nb  # torchmend: ignore[device]\nc\n", [2]),
        ("a\nb  # noqa: E501  #torchmend:ignore\nc\n", [2]),
        ("a\nb  # torchmend: ignore[dtype]\nc\n", []),
        (f"a\nb  # torchmend: ignore[dtype, {RULE}] on purpose\nc\n", [2]),
        ("a\n# torchmend: ignore[device]\nc\n", [3]),
        ("a\nb(\n)  # torchmend: ignore[device]\n", [2, 3]),
        ("for a in b:  # torchmend: ignore[device]\n    c\nd\n", [1]),
        ("# torchmend: ignore[device]\nb\nc\n", [1, 2, 3]),
        ("a\nb\n# torchmend: ignore-file[device]\n", [1, 2, 3]),
        ("a\n'# torchmend: ignore'\nc\n", []),
        ("a\nb  # torchmend: ignored this once\nc\n", []),
    ],
)
def test_what_an_ignore_comment_covers(text, lines):
    source = source_from_bytes(Path("train.py"), text.encode())
    assert [line for line in (1, 2, 3) if is_ignored(RULE, source, Position(None, line, 1))] == lines


def test_an_ignore_comment_in_a_notebook_covers_its_own_cell():
    source = source_from_cells(Path("train.ipynb"), ["a", "b  # torchmend: ignore", "c"])
    assert [cell for cell in (1, 2, 3) if is_ignored(RULE, source, Position(cell, 1, 1))] == [2]
