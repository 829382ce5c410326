import pytest
from support.editing import edited, expression, notebook, script, statement

from codemods.rewrite.edits import AddImport, RemoveImport, Wrap


@pytest.mark.parametrize(
    ("before", "code", "after"),
    [
        ("import os, torch\n", "import torch", "import os, torch\n"),
        ("import torch.nn\n", "import torch", "import torch.nn\n"),
        ("import torch.nn as nn\n", "from torch import nn", "import torch.nn as nn\n"),
        ("import torch.nn as nn\n", "import torch", "import torch\nimport torch.nn as nn\n"),
        ("import torch\nimport mine\n", "import torch.nn as nn", "import torch\nimport torch.nn as nn\nimport mine\n"),
        ("import os\n\nx()\nimport re\n", "import torch", "import os\nimport torch\n\nx()\nimport re\n"),
        ("import io\nimport re\n\nimport torch\n", "import os", "import io\nimport os\nimport re\n\nimport torch\n"),
        (
            "from __future__ import annotations\n\nimport time\n",
            "import os",
            "from __future__ import annotations\n\nimport os\nimport time\n",
        ),
        ("from __future__ import annotations\n", "import os", "from __future__ import annotations\nimport os\n"),
        ("from torch import nn\n", "from torch import nn, optim", "from torch import nn, optim\n"),
        ("from a import (\n    b,\n)\n", "from a import c as d", "from a import (\n    b,\n    c as d,\n)\n"),
        ("# Copyright A\nx()\n", "import torch", "# Copyright A\nimport torch\n\nx()\n"),
        ("from a import *\n", "from a import b", "from a import *\nfrom a import b\n"),
        ("from a import *\nimport c\n", "from c import d", "from a import *\nimport c\nfrom c import d\n"),
        ('"""Doc."""\n\nx()\n', "import torch", '"""Doc."""\n\nimport torch\n\nx()\n'),
        ('"""Doc."""\n', "import torch", '"""Doc."""\n\nimport torch\n'),
        ("def f():\n    import torch\n", "import torch", "import torch\n\n\ndef f():\n    import torch\n"),
    ],
)
def test_add_import(before, code, after):
    assert edited(AddImport(script(before), code)).text == after


def test_an_import_in_a_later_cell_comes_too_late():
    source = notebook("%%bash\nls", "!pip install torch\ny = x", "import torch")
    result = edited(AddImport(source, "import torch"), Wrap(source, expression(source, "x"), "torch.tensor(__value__)"))
    assert result.cells == {**source.cells, 2: "!pip install torch\nimport torch\n\ny = torch.tensor(x)"}


@pytest.mark.parametrize(
    ("before", "names", "after"),
    [
        ("from m import a, b as c  # why\n", "a", "from m import b as c  # why\n"),
        ("import a, b.c\n", ["b.c"], "import a\n"),
        ("from m import a, \\\n    b\n", "b", "from m import a\n"),
        ("from m import (\n    a,  # of a\n    b,  # of b\n)\n", "a", "from m import (\n    b,  # of b\n)\n"),
        ("from m import a, b, c\n", "ac", "from m import b\n"),
        ("from m import a, b\nx()\n", "ab", "x()\n"),
        ("try:\n    from m import a\nfinally:\n    x()\n", "a", "try:\n    pass\nfinally:\n    x()\n"),
    ],
)
def test_remove_import(before, names, after):
    source = script(before)
    node = statement(source, ("from", "import"))
    assert edited(*(RemoveImport(source, node, alias) for alias in node.names if alias.name in names)).text == after


def test_one_import_takes_the_place_of_another():
    source = script("from torch.autograd import Variable\n\nx()\n")
    node = statement(source, "from")
    result = edited(RemoveImport(source, node, node.names[0]), AddImport(source, "import torch"))
    assert result.text == "import torch\n\nx()\n"
