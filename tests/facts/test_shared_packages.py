"""A package that many scripts share is read on demand, and only a short way. That must not make a fact false."""

from codemods.facts.model.values import CPU
from codemods.facts.program import Program
from codemods.facts.project.workspace import Workspace


def last_value(folder, script, **modules):
    (folder / "library").mkdir()
    for name, text in {"__init__": "", **modules}.items():
        (folder / "library" / f"{name}.py").write_text(text)
    (folder / "train.py").write_text(script)
    workspace = Workspace(cwd=folder)
    program = Program(workspace.read(folder / "train.py"), workspace, libraries=[folder / "library"])
    return program, program.values_at(program.script.tree.body[-1].value)[0]


def test_only_the_modules_behind_the_names_that_are_read_are_loaded(tmp_path):
    program, width = last_value(
        tmp_path,
        "from library.models import WIDTH\nWIDTH\n",
        models="from .base import Base\nclass Net(Base): pass\nHALF = 4\nWIDTH = HALF\nWIDTH = WIDTH * 2\n",
        base="class Base: pass\n",
    )
    assert width.constant == 8
    assert [source.path.name for source in program.sources] == ["train.py", "models.py"]


def test_a_name_of_the_module_comes_before_one_that_a_star_may_bring(tmp_path):
    text = "from sympy import *\nSIZE = 3\nWIDTH = SIZE\n"
    assert last_value(tmp_path, "from library.models import WIDTH\nWIDTH\n", models=text)[1].constant == 3


def test_a_setting_that_the_script_makes_outlasts_the_default(tmp_path):
    script = "from library import config\nconfig.WIDTH = 5\nconfig.WIDTH\n"
    assert last_value(tmp_path, script, config="WIDTH = 3\n")[1].constant == 5


def test_methods_are_found_during_the_walk_and_after_it(tmp_path):
    text = (
        "class Box:\n"
        "    @property\n    def size(self): return self._size\n"
        "    @size.setter\n    def size(self, new): self._size = new + 1\n"
        "    def unused(self, fill=dict()): pass\n"
    )
    program, size = last_value(tmp_path, "from library.box import Box\nbox = Box()\nbox.size = 2\nbox.size\n", box=text)
    assert size.constant == 3
    calls, cls = list(program.all_calls), size.frame.variables["box"].object.cls
    assert cls.find("unused").object.owner is cls
    assert program.all_calls == calls


def test_a_move_that_the_budget_skips_leaves_the_device_unknown(tmp_path):
    padding = "".join(f"        self.size = {number} + 1 + 1\n" for number in range(200))
    text = (
        "import torch\nclass Net(torch.nn.Module):\n"
        "    def __init__(self, device):\n        super().__init__()\n"
        f"        self.grid = torch.nn.Parameter(torch.ones(3))\n{padding}        self.place(device)\n"
        "    def place(self, device): self.to(device)\n"
    )
    program, grid = last_value(tmp_path, "from library.net import Net\nNet('cuda').grid\n", net=text)
    assert [call.skipped.node.name for call in program.all_calls if call.skipped] == ["place"]
    assert grid.shape == (3,) and grid.device != CPU


def test_a_package_may_import_its_own_module_by_its_full_name(tmp_path):
    script = "from library import sizes\nsizes.WIDTH\n"
    assert last_value(tmp_path, script, __init__="from library import sizes\n", sizes="WIDTH = 3\n")[1].constant == 3
