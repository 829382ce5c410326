"""A finding about a release holds only where that release, or a later one, is in use."""

from pathlib import Path

import pytest
from support.cli import call, flagged, report, write

OLD = """\
import torch

values, vectors = torch.symeig(torch.eye(2), eigenvectors=True)
print(torch.nn.Linear(2, 1)(vectors))
"""


@pytest.mark.parametrize(
    ("name", "text", "is_reported"),
    [
        ("requirements.txt", "torch==1.7.1+cu110\n", False),
        ("requirements.txt", "\ufeffnumpy\r\nTorch >= 1.4, < 2  # old\r\n", False),
        ("requirements.txt", "torch~=1.7\n", False),
        ("gpu-requirements.txt", "torch==1.7.1\n", False),
        ("requirements.txt", "torch<2.1\n", True),
        ("requirements.txt", "torch>=1.4\n", True),
        ("requirements.txt", "torch==2.0.0\n", True),
        ("requirements.txt", "# torch==1.7\ntorchmetrics==0.8\npytorch-lightning==1.0\n", True),
        ("environment.yml", "dependencies:\n  - pytorch=1.7.1=py3.8_0\n", False),
        ("environment.yml", "dependencies:\n  - numpy=1.19\n  - pytorch=1.7.1\n", False),
        ("environment.yml", "dependencies:\n  - pytorch::pytorch==1.7.1\n", False),
        ("environment.yml", "dependencies:\n  - python=3.7\n  - pytorch\n", False),
        ("README.md", "Run `pip install numpy torch==1.7.1`.\n", False),
        ("README.md", "This once needed torch==1.7.1.\n", True),
        ("README.md", "Needs:\n\n- numpy\n- torch == 1.7.1\n", False),
        ("project_conda.yml", "dependencies:\n  - pytorch=1.7.1\n", False),
        ("conda_env.yaml", "dependencies:\n  - pytorch=1.7.1\n", False),
        ("Readme.md", "+ PyTorch 1.12.1\r\n", False),
        ("README.md", "1. NumPy\n2. PyTorch == 1.7.x\n", False),
        ("README.md", "<ul>\n<li>torch=1.7.1</li>\n</ul>\n", False),
        ("README.md", "- PyTorch 1.7+\n- PyTorch >= 1.7\n", True),
        ("README.md", "* [PyTorch](pytorch.org/) (0.4.0)\n", False),
        ("README.md", "It runs under Ubuntu 18.04 and Python 3.7.4.\n", False),
        ("README.md", "Use PyTorch 1.7 or later, and Python 3.6.2+.\n", True),
        ("README.md", "It needs Python 3.7 and PyTorch 1.7.1 or newer.\n", True),
        ("README.md", "It requires pytorch(0.4.0).\n", False),
        ("README.md", "* [PyTorch](pytorch.org) (currently tested on version 1.0)\n", False),
        ("README.md", "It is tested with Python == 3.8.13, PyTorch == 1.7.1 and CUDA == 11.0.\n", False),
        ("README.md", "It is written in Python 2.\n", False),
        ("README.md", "Run `python 2-average.py`, then `python 2.py`.\n", True),
        ("README.md", "It was ported from Python 2, and runs with `python3 train.py`.\n", True),
        ("README.md", "Written for PyTorch 1.7, and since moved to PyTorch 2.10.\n", True),
        ("README.md", "- PyTorch (1.10.0)\n", False),
        ("README.md", "- Pytorch version: 1.10.0\n", False),
        ("README.md", "- [Python 2.7](python.org/2.7)\n", False),
        ("requirements.yml", "dependencies:\n  - pytorch=1.2.0=py3.7_0\n", False),
        ("environment/linux-gpu.yml", "dependencies:\n  - pytorch=1.2.0\n", False),
        ("README.md", "torch==1.8.1+cu111;  torchvision==0.9.1+cu111\n", False),
        ("Pipfile", '[requires]\npython_version = "3.7"\n', False),
        ("requirements.txt", "torch @ file:///wheels/torch-1.7.1%2Bcu110-cp38-cp38-linux_x86_64.whl\n", False),
        ("docker/Dockerfile", "RUN pip install torch==1.7.1\n", False),
        ("requirement.txt", "torch==1.7.1\n", False),
        ("requirements.txt", "torch\ntorchvision==0.14.1\n", False),
        ("requirements.txt", "torch\ntorchvision==0.15.2\n", True),
        ("requirements.txt", "torch[optree, opt-einsum]==1.7.1\n", False),
        ("install.sh", "pip install torch[optree,opt-einsum]==1.7.1\n", False),
        ("install.sh", "conda create -n course python=3.6.9\n", False),
        ("Dockerfile", "RUN pip3 install numpy \\\n    'torch>=1.4,<1.8'\n", False),
        ("Dockerfile", "FROM pytorch/pytorch:1.7.1-cuda11.0-cudnn8-devel\n", False),
        ("Dockerfile", "FROM pytorch/pytorch:2.5.0-cuda11.8-cudnn9-devel\n", True),
        ("setup.py", "setup(install_requires=['torch==1.*'])\n", False),
        ("pyproject.toml", '[project]\ndependencies = ["torch<=1.13"]\n', False),
        ("pyproject.toml", '[tool.poetry.dependencies]\r\nnumpy = "*"\r\n\r\ntorch = "^1.8.1"', False),
        ("pyproject.toml", '[tool.poetry.group.gpu.dependencies]\ntorch = {version = "1.8.1", source = "x"}\n', False),
        ("pyproject.toml", '[tool.poetry.dependencies]\ntorch = "~2.0"\n', True),
        ("pyproject.toml", '[tool.poetry.dependencies]\ntorch = ">=1.8"\n[tool.other]\ntorch = "1.8"\n', True),
        ("Pipfile", '[packages]\ntorch = "==1.8.1"\n', False),
        ("pyproject.toml", '[tool.torchmend.versions]\ntorch = "1.13"\n', False),
    ],
)
def test_pins(name, text, is_reported):
    write("src/train.py", OLD)
    write(name, text)
    assert bool(flagged("src")) == is_reported


@pytest.mark.parametrize(
    ("name", "requirement", "is_renamed"),
    [
        ("requirements.txt", "torch>=1.4", False),
        ("requirements.txt", "torch>=2.1", True),
        ("requirements.txt", "torch", True),
        ("vendored/requirements.txt", "torch==1.7", False),
        ("docker/Dockerfile", "RUN pip install torch==1.7", False),
        ("core/pyproject.toml", '[tool.poetry.dependencies]\ntorch = {version = "1.7.1"}', False),
    ],
)
def test_a_rename_waits_if_the_project_allows_a_release_that_may_lack_the_new_name(name, requirement, is_renamed):
    write("train.py", OLD)
    write(name, requirement)
    Path(".git").mkdir(exist_ok=True)
    call("fix", "--no-run", "train.py")
    assert ("linalg.eigh" in Path("train.py").read_text()) == is_renamed


@pytest.mark.parametrize(
    ("pin", "is_reported"),
    [
        ("torch==2.2.2", False),
        ("torch<2.3", False),
        ("pandas==2.1.3", False),
        ("torch==2.10", True),
        ("sklearn==0.0", True),
    ],
)
def test_a_library_from_before_numpy_2_rules_it_out(pin, is_reported):
    write("train.py", "import numpy as np, torch\n\nprint(torch.tensor(np.NaN))\n")
    write("requirements.txt", f"numpy\n{pin}\n")
    assert bool(flagged()) == is_reported


@pytest.mark.parametrize(("pins", "is_reported"), [("scipy==1.7.3\npython==3.8", False), ("scipy==1.8.0", True)])
def test_an_old_scipy_rules_out_the_numpy_that_dropped_its_aliases(pins, is_reported):
    write("train.py", "import numpy as np, torch\n\nprint(torch.tensor(np.zeros(2, np.int)))\n")
    write("requirements.txt", f"numpy\n{pins}\n")
    assert bool(flagged()) == is_reported


@pytest.mark.parametrize(("head", "is_reported"), [("channels:\n  - defaults\n", False), ("", True)])
def test_a_conda_environment_counts_under_any_name(head, is_reported):
    write("train.py", "import numpy as np, torch\n\nprint(torch.tensor(np.zeros(2, np.int)))\n")
    write("nerf.yml", f"{head}dependencies:\n  - numpy=1.21.5=py38h7a5d4dd_2\n")
    assert bool(flagged()) == is_reported


@pytest.mark.parametrize(
    ("pins", "is_reported"), [("python==3.7", False), ("torch==1.9.0", False), ("python==3.8\ntorch==1.11.0", True)]
)
def test_an_old_python_or_torch_rules_out_lightning_2(pins, is_reported):
    write("train.py", "import pytorch_lightning as pl\n\ntrainer = pl.Trainer(gpus=1)\n")
    write("requirements.txt", f"pytorch-lightning\n{pins}\n")
    assert bool(flagged()) == is_reported


def test_nothing_is_written_for_a_torch_that_had_no_no_grad():
    loop = "for x in torch.utils.data.DataLoader(torch.rand(64, 2), 8):\n    print(model(x).sum().item())\n"
    write("train.py", f"import torch\n\nmodel = torch.nn.Linear(2, 1).eval()\n{loop}")
    assert flagged() == ["train.py"]
    write("requirements.txt", "torch==0.3.1\n")
    assert flagged() == []


@pytest.mark.parametrize(
    "code",
    [
        "nn.BCELoss()(model(torch.rand(8, 2)).view(-1), torch.full((8,), 1))",
        "nn.BCELoss()(model(torch.rand(8, 2)), torch.ones(8))",
        "nn.utils.rnn.pack_padded_sequence(torch.rand(3, 2, 4).cuda(), torch.tensor([3, 2]).cuda())",
    ],
)
def test_what_old_releases_took(code):
    model = "model = nn.Sequential(nn.Linear(2, 1), nn.Sigmoid())"
    write("train.py", f"import torch\nfrom torch import nn\n\n{model}\n{code}\n")
    assert flagged() == ["train.py"]
    write("requirements.txt", "torch==1.2.0\n")
    assert flagged() == []


def test_a_pin_may_be_spelled_with_an_underscore():
    write("train.py", "import torch\nfrom skimage.measure import compare_ssim\n\ncompare_ssim(1, 2)\n")
    assert flagged() == ["train.py"]
    write("requirements.txt", "scikit_image==0.17.2\n")
    assert flagged() == []


def test_pins_as_powershell_saves_them():
    write("train.py", OLD)
    Path("requirements.txt").write_text("numpy\r\ntorch==1.7.1\r\n", encoding="utf-16")
    assert flagged() == []


def test_a_declared_pin_outweighs_a_command():
    write("src/train.py", OLD)
    write("README.md", "pip install torch==1.7.1\n")
    write("requirements.txt", "torch==2.5.0\n")
    assert flagged() == ["src/train.py"]


def test_each_library_follows_the_nearest_folder_that_names_it():
    write("requirements.txt", "torch==1.7.1\n")
    nearer = {
        "other/requirements.txt": "numpy==1.26.4\n",
        "floor/requirements.txt": "torch>=2.5\n",
        "readme/README.md": "pip install torch==2.5.0\n",
    }
    for name, text in nearer.items():
        write(name, text)
        write(f"{Path(name).parent}/train.py", OLD)
    assert flagged() == ["floor/train.py", "readme/train.py"]


def test_the_report_says_what_a_pin_holds_back_and_the_configuration_overrides_it():
    write("train.py", OLD)
    write("requirements.txt", "torch==1.7.1\n")
    assert "1 finding is left out, as this project uses torch 1.7.1" in call("check").stdout
    write("pyproject.toml", '[tool.torchmend.versions]\ntorch = "newest"\n')
    assert flagged() == ["train.py"]


def test_the_interpreter_of_a_run_outweighs_the_pins():
    write("train.py", OLD)
    write("requirements.txt", "torch==1.7.1\n")
    assert [finding["confirmed"] for finding in report("fix", "train.py")["findings"]] == [True]


@pytest.mark.parametrize(("line", "cause"), [('torch = "old"', "must be a version"), ('torhc = "1"', "torch")])
def test_a_bad_version_is_an_error(line, cause):
    write("train.py", OLD)
    write("pyproject.toml", f"[tool.torchmend.versions]\n{line}\n")
    result = call("check")
    assert result.exit_code == 2
    assert cause in result.stderr


@pytest.mark.parametrize(("version", "is_reported"), [("1.12.1", False), ("1.13.0", True)])
def test_an_index_on_the_gpu_was_once_allowed(version, is_reported):
    write("train.py", "import torch\n\nprint(torch.arange(4)[torch.rand(4).cuda() > 0.5])\n")
    write("requirements.txt", f"torch=={version}\n")
    assert bool(flagged()) == is_reported


@pytest.mark.parametrize(("version", "is_reported"), [("1.2.0", False), ("2.1.0", True)])
def test_an_old_torch_implies_an_old_numpy(version, is_reported):
    write("train.py", "import numpy as np\n\nprint(np.zeros(3, dtype=np.float))\n")
    write("requirements.txt", f"torch=={version}\n")
    assert bool(flagged()) == is_reported


def test_a_file_that_the_readme_installs_from_is_read():
    write("train.py", OLD)
    write("configs/env/base.yml", "dependencies:\n  - pytorch=1.7.1\n")
    assert flagged() == ["train.py"]
    write("README.md", "    conda env create -f configs/env/base.yml\n")
    assert flagged() == []


def test_a_scheduler_came_before_its_optimizer_until_torch_1_1():
    write(
        "train.py",
        "import torch\nw = torch.ones(1, requires_grad=True)\noptimizer = torch.optim.SGD([w], lr=0.1)\n"
        "scheduler = torch.optim.lr_scheduler.StepLR(optimizer, 5)\nfor epoch in range(20):\n    scheduler.step()\n"
        "    optimizer.zero_grad()\n    w.sum().backward()\n    optimizer.step()\n",
    )
    assert flagged() == ["train.py"]
    write("requirements.txt", "torch==1.0.1\n")
    assert flagged() == []
