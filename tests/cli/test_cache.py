"""The cache of findings never changes one."""

import os
from pathlib import Path

import pytest
from support.cli import BROKEN, REPAIRED, call, flagged, write

from codemods.repair import survey

HELPER = "def prepare(batch, device):\n    return batch\n"
MOVING_HELPER = HELPER.replace("return batch", "return [part.to(device) for part in batch]")
WITH_HELPER = "from helper import prepare\n" + BROKEN.replace(
    "for inputs, labels in loader:\n", "for batch in loader:\n    inputs, labels = prepare(batch, device)\n"
)


@pytest.fixture(autouse=True)
def cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("TORCHMEND_CACHE_DIR", str(folder))
    return folder / "findings"


@pytest.fixture
def analysed(monkeypatch):
    names, examine = [], survey.examine
    monkeypatch.setattr(survey, "examine", lambda unit, *rest: names.append(unit.path.name) or examine(unit, *rest))
    return names


def test_only_what_has_changed_is_analysed_again(analysed):
    write("a.py")
    write("b.py")
    first = call("check").stdout
    assert call("check").stdout == first
    assert analysed == ["a.py", "b.py"]
    write("b.py", REPAIRED)
    assert flagged() == ["a.py"]
    assert analysed[2:] == ["b.py"]


def test_a_script_follows_its_module_even_if_size_and_time_stay():
    write("train.py", WITH_HELPER)
    helper = write("helper.py", HELPER.ljust(len(MOVING_HELPER), "#"))
    assert flagged()
    before = helper.stat()
    os.utime(write("helper.py", MOVING_HELPER), ns=(before.st_atime_ns, before.st_mtime_ns))
    assert not flagged()


def test_a_module_that_appears_is_noticed():
    write("train.py", WITH_HELPER)
    write("other.py", "")
    assert not flagged()
    write("helper.py", HELPER)
    assert flagged()


def test_configuration_and_pins_count():
    write("a.py")
    write("b.py", "import numpy\nprint(numpy.float)\n")
    assert flagged() == ["a.py", "b.py"]
    write("requirements.txt", "numpy==1.19.5\n")
    assert flagged() == ["a.py"]
    write("pyproject.toml", '[tool.torchmend.per-file-ignores]\n"a.py" = ["device"]\n')
    assert flagged() == []


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-5], lambda data: b"", lambda data: data.replace(b"a.py", b"c.py")]
)
def test_a_damaged_cache_is_empty(cache, damage):
    write("a.py")
    write("b.py", REPAIRED)
    first = call("check").stdout
    (file,) = cache.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert call("check").stdout == first


def test_a_folder_that_cannot_be_made_is_no_error(monkeypatch):
    monkeypatch.setenv("TORCHMEND_CACHE_DIR", str(write("in-the-way", "").absolute()))
    write("a.py")
    write("b.py")
    assert flagged() == ["a.py", "b.py"]


def test_no_cache_leaves_it_alone_and_the_project_never_holds_it(cache):
    write("a.py")
    write("b.py")
    assert flagged("--no-cache") == ["a.py", "b.py"]
    assert not cache.exists()
    assert flagged() == ["a.py", "b.py"]
    assert sorted(path.name for path in Path().iterdir()) == ["a.py", "b.py"]


def test_of_many_scripts_that_share_a_package_a_named_one_is_read_in_full():
    padding = "".join(f"    total = total + {number}\n" for number in range(200))
    write("library/__init__.py", f"def count(total):\n{padding}    return total\n\n\n{HELPER}")
    script = WITH_HELPER.replace("from helper import prepare", "from library import count, prepare\ncount(0), count(1)")
    for number in range(10):
        write(f"job{number}.py", script)
    assert flagged() == ["job0.py", "job1.py"]
    assert "many scripts share that package" in call("check").stdout
    assert flagged("job9.py") == ["job9.py"]


def test_the_one_script_that_uses_a_shared_trainer_follows_it():
    padding = "".join(f"    total = total + {number}\n" for number in range(200))
    write("library/__init__.py", "")
    write("library/counting.py", f"def count(total):\n{padding}    return total\n")
    write("library/fitting.py", "def fit(model, rows):\n    model(rows).sum().backward()\n")
    start = "import torch\nfrom library.counting import count\ncount(0), count(1)\n"
    for number in range(10):
        write(f"job{number}.py", start)
    write("last.py", f"{start}from library.fitting import fit\nfit(torch.nn.Linear(2, 1).cuda(), torch.ones(4, 2))\n")
    assert flagged() == ["last.py"]


def test_a_branch_for_a_type_that_no_caller_gives_is_still_read():
    write(
        "views.py",
        "import torch\n\ndef look(points, up):\n    device = points.device\n"
        "    if isinstance(up, list):\n        up = torch.tensor(up, device=device)\n"
        "    elif torch.is_tensor(up):\n        up.to(device)\n    return points @ up\n",
    )
    write("a.py", "import torch\nfrom views import look\nlook(torch.ones(2, 3), [0.0, 1.0, 0.0])\n")
    assert flagged() == ["views.py"]
