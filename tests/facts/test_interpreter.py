"""Facts follow values through Python's own constructs, and are dropped where the text does not settle them."""

import pytest
from support.facts import analyse, last

KNOWN = {
    "helper": "def f(a, *, b=2):\n    return a.view(b, -1)\nx = f(torch.rand(6))",
    "star arguments": "def f(*a, **k):\n    return torch.zeros(*a, **k)\nx = f(2, 3)",
    "closure": "def f(n):\n    return lambda: torch.rand(2, n)\nx = f(3)()",
    "attribute": "class A:\n    def __init__(self):\n        self.t = torch.rand(2, 3)\nx = A().t",
    "property": "class A:\n    @property\n    def t(self):\n        return torch.rand(2, 3)\nx = A().t",
    "super": (
        "class A:\n    def t(self):\n        return torch.rand(3)\n"
        "class B(A):\n    def t(self):\n        return torch.stack([super().t(), super().t()])\nx = B().t()"
    ),
    "dataclass": "from dataclasses import dataclass\n@dataclass\nclass C:\n    n: int = 3\nx = torch.rand(2, C().n)",
    "generator": "def g():\n    yield torch.rand(2, 3)\nfor x in g(): pass",
    "dict": "d = {k: v.t() for k, v in {'a': torch.rand(3, 2), 'b': torch.rand(1, 1)}.items()}\nx = d['a']",
    "starred target": "_, *rest, x = 1, 2, 3, torch.rand(2, 3)",
    "zip and enumerate": "for i, (x, y) in enumerate(zip(torch.rand(9, 2, 3), range(9))): pass",
    "constant branch": "x = torch.rand(3)\nif x.dim() == 1:\n    x = x.repeat(2, 1)\nx = x",
    "agreeing branches": "if input():\n    y = torch.rand(2, 3)\nelse:\n    y = torch.ones(2, 3)\nx = y",
    "in place": "y = torch.rand(2, 3, 1)\ny.squeeze_(2)\nx = y",
    "key from outside": "import os, sys\nd = {'a': torch.rand(2, 3)}\nx = d[sys.argv[1]] + d[os.environ['K']]",
    "partial": "from functools import partial\nx = partial(torch.rand, 2)(3)",
    "layer list": "x = torch.rand(2, 9)\nfor f in nn.ModuleList([nn.Linear(9, 5), nn.Linear(5, 3)]):\n    x = f(x)",
    "set in this branch": "class C:\n    n = 9\nc = C()\nif input():\n    c.n = 3\n    x = torch.rand(2, c.n)",
    "type compared": "import numpy\ny = numpy.ones(4)\nx = torch.rand(2, 3 if type(y) == numpy.ndarray else 4)",
    "a tensor is a Variable": "x = torch.rand(2, 3 if isinstance(torch.rand(1), torch.autograd.Variable) else 4)",
    "another layer": "x = torch.rand(2, 9 if isinstance(nn.Sequential(nn.Linear(2, 1))[-1], nn.Sigmoid) else 3)",
    "own module": "class C(nn.Module):\n    pass\nx = torch.rand(2, 9 if isinstance(C(), nn.Sequential) else 3)",
    "hasattr": "x = torch.rand(2 if hasattr(torch.rand(1), 'item') else 5, 4 if hasattr('name', 'to') else 3)",
    "option settled by the caller": "def f(k):\n    return torch.rand(2, 9 if k == 'b' else 3)\n"
    "k = input()\nif k == 'a':\n    x = f(k)",
    "option ruled out": "k = input()\nif k == 'a':\n    pass\nelse:\n    x = torch.rand(2, 3 if k != 'a' else 9)",
    "own operator": "class C:\n    def __iadd__(self, t):\n        return t.t()\nx = C()\nx += torch.rand(3, 2)",
    "own right operator": "class C:\n    def __rmul__(self, n):\n        return torch.rand(2, n)\nx = 3 * C()",
    "own item assignment": "class C:\n    def __setitem__(self, k, t):\n        self.t = t.t()\n"
    "c = C()\nc[0] = torch.rand(3, 2)\nx = c.t",
    "property setter": "class C:\n    @property\n    def t(self):\n        return self.kept\n    @t.setter\n"
    "    def t(self, new):\n        self.kept = new.t()\nc = C()\nc.t = torch.rand(3, 2)\nx = c.t",
    "sum of 600 terms": "y = torch.rand(2, 3)\nx = " + " + ".join(["y"] * 600),
}
UNKNOWN_WIDTH = {
    "option": "import argparse\np = argparse.ArgumentParser()\np.add_argument('--n', type=int, default=3)\n"
    "x = torch.rand(2, p.parse_args().n)",
    "exec": "n = 3\nexec(open('settings.py').read())\nx = torch.rand(2, n)",
    "branches": "n = 3 if input() else 4\nx = torch.rand(2, n)",
    "counter": "n = 3\nwhile input():\n    x = torch.rand(2, n)\n    n += 1",
    "after a loop": "n = 3\nfor _ in range(int(input())):\n    n = 4\nx = torch.rand(2, n)",
    "attribute set later in the loop": "class C:\n    n = 3\nc = C()\nfor _ in range(9):\n"
    "    x = torch.rand(2, c.n)\n    c.n = 4",
    "global": "n = 3\ndef grow():\n    global n\n    n += 1\ndef make():\n    return torch.rand(2, n)\n"
    "for _ in range(9):\n    x = make()\n    grow()",
    "global read in the loop itself": "n = 3\ndef grow():\n    global n\n    n += 1\n"
    "for _ in range(9):\n    x = torch.rand(2, n)\n    grow()",
    "growing list": "a = [1, 2, 3]\nfor _ in range(9):\n    x = torch.rand(2, len(a))\n    a.append(0)",
    "set in an earlier branch": "class C:\n    n = 9\nc = C()\nif input():\n    c.n = 3\nx = torch.rand(2, c.n)",
    "attribute that a library may have changed": "import other\nclass C:\n    n = 9\nc = C()\n"
    "if input():\n    c.n = 3\n    other.tune(c)\n    x = torch.rand(2, c.n)",
    "another option": "k, j = input(), input()\nif k == 'a':\n    x = torch.rand(2, 3 if j == 'a' else 9)",
    "option after a branch that may skip": "for k in input():\n    if k == 'a':\n        if input():\n"
    "            continue\n    x = torch.rand(2, 3 if k == 'a' else 9)",
    "option changed in the loop": "k = input()\nif k == 'a':\n    while input():\n"
    "        x = torch.rand(2, 3 if k == 'a' else 9)\n        k = input()",
    "unknown option changed in the loop": "import other\nk = other.get()\nif k == 'a':\n    while input():\n"
    "        x = torch.rand(2, 3 if k == 'a' else 9)\n        k = other.get()",
    "dispatch by type": "import functools\n@functools.singledispatch\ndef f(n):\n    return n\n"
    "@f.register(int)\ndef _(n):\n    return n + 1\nx = torch.rand(2, f(3))",
    "handler": "try:\n    n = 3\n    input()\nexcept OSError:\n    n = 4\nx = torch.rand(2, n)",
    "default of an uncalled function": "def f(n=3):\n    x = torch.rand(2, n)",
}


@pytest.mark.parametrize("code", KNOWN.values(), ids=KNOWN)
def test_shape_is_followed(tmp_path, code):
    assert last(analyse(tmp_path, code), "x").shape == (2, 3)


@pytest.mark.parametrize("code", UNKNOWN_WIDTH.values(), ids=UNKNOWN_WIDTH)
def test_what_can_vary_is_no_constant(tmp_path, code):
    rows, width = last(analyse(tmp_path, code), "x").shape
    assert rows == 2
    assert not isinstance(width, int)


@pytest.mark.parametrize(
    "use",
    [
        "from parts.make import make",
        "import parts.make as pm\nmake = pm.make",
        "from parts.make import *",
        "from parts import make as module\nmake = module.make",
    ],
)
def test_project_modules(tmp_path, use):
    maker = "from .sizes import WIDTH\ndef make():\n    return torch.rand(2, WIDTH)"
    program = analyse(tmp_path, f"{use}\nx = make()", parts__make=maker, parts__sizes="WIDTH = 3")
    assert last(program, "x").shape == (2, 3)


def test_import_cycle_and_recursion_end(tmp_path):
    code = "from a import f\ndef g(t):\n    return g(t) + g(t) + g(t)\ny = g(f())\nx = torch.rand(2, 3)"
    assert last(analyse(tmp_path, code, a="from b import f", b="from a import f"), "x").shape == (2, 3)


def test_a_move_reaches_registered_layers_only(tmp_path):
    code = """
    class Net(nn.Module):
        def __init__(self):
            super().__init__()
            self.kept, self.loose = nn.Sequential(nn.Linear(1, 1)), [nn.Linear(1, 1)]
            self.register_buffer("table", torch.ones(3))
            self.plain = torch.ones(3)
    net = Net().cuda()
    kept, loose, table, plain = net.kept[0].weight, net.loose[0].weight, net.table, net.plain
    """
    program = analyse(tmp_path, code)
    assert [last(program, name).device for name in ("kept", "loose", "table", "plain")] == ["gpu", "cpu"] * 2


def test_unseen_code_may_move_a_model(tmp_path):
    program = analyse(tmp_path, "import lib\nnet = nn.Linear(1, 1)\nlib.prepare(net)\nx = net.weight")
    assert last(program, "x").device is None


@pytest.mark.parametrize("slip", ["t.cup()", "t['input']"])
def test_what_a_tensor_cannot_do_gives_no_facts(tmp_path, slip):
    program = analyse(tmp_path, f"t = torch.arange(8).cuda()\nx = {slip}\ny = t.nanquantile(0.5)")
    x = last(program, "x")
    assert (x.device, x.dtype, last(program, "y").device) == (None, None, "gpu")


def test_default_collation(tmp_path):
    code = """
    rows = [{"x": np.zeros((4, 5)), "y": 1, "w": 0.5, "name": "a"} for _ in range(99)]
    for batch in DataLoader(rows, batch_size=8):
        x, y, w, name = batch["x"], batch["y"], batch["w"], batch["name"]
    """
    program = analyse(tmp_path, code)
    x, y, w, name = (last(program, key) for key in ("x", "y", "w", "name"))
    assert (x.device, x.dtype, x.shape[0].typical, x.shape[1:]) == ("cpu", "float64", 8, (4, 5))
    assert (y.dtype, w.dtype, name.device) == ("int64", "float64", None)


def test_writing_to_a_view_forgets_the_contents_of_its_base(tmp_path):
    code = "y = torch.eye(4)[torch.arange(4)]\nbefore = y\nrow = y[0]\nrow[1] = 1\nx = y"
    assert last(analyse(tmp_path, code), "x").contents is None
    assert last(analyse(tmp_path, code.replace("row[1] = 1", "")), "x").contents.one_hot_axes == {-1}


def test_a_wrapper_is_where_the_model_inside_it_is(tmp_path):
    code = """
    import torchvision
    class Wrapper(nn.Module):
        def __init__(self, inner):
            super().__init__()
            self.inner = inner
    x = next(Wrapper(torchvision.models.resnet18().cuda()).parameters())
    """
    assert last(analyse(tmp_path, code), "x").device == "gpu"


def test_a_name_from_a_starred_module_wins_over_a_guess_about_a_library(tmp_path):
    code = "from tools import *\nfrom scores import *\nx = th.rand(2, 3)"
    program = analyse(tmp_path, code, tools="import torch as th", scores="from sklearn.metrics import *")
    assert last(program, "x").shape == (2, 3)


def test_a_cycle_of_star_imports_ends(tmp_path):
    program = analyse(tmp_path, "from a import *\nx = torch.rand(2, n)", a="from b import *", b="from a import *")
    assert last(program, "x").shape == (2, None)


@pytest.mark.parametrize(("later", "device"), [("net = nn.Linear(2, 2)", None), ("net = net.eval()", "gpu")])
def test_an_uncalled_function_cannot_tell_which_binding_of_a_global_it_reads(tmp_path, later, device):
    code = f"net = nn.Linear(2, 2).cuda()\ndef f():\n    x = net.weight\n    x.backward()\n{later}"
    assert last(analyse(tmp_path, code), "x").device == device


def test_a_copy_of_a_chosen_model_is_another_model(tmp_path):
    code = "import copy\nm = nn.Linear(2, 2) if input() else nn.Linear(2, 2)\ncopy.deepcopy(m).cuda()\nx = m.weight"
    assert last(analyse(tmp_path, code), "x").device == "cpu"


def test_a_static_method_can_switch_gradients_off_for_its_caller(tmp_path):
    code = "class C:\n    @staticmethod\n    def off():\n        torch.set_grad_enabled(False)\n"
    assert last(analyse(tmp_path, f"{code}C.off()\nx = nn.Linear(2, 2)(torch.rand(2))"), "x").graph is False
