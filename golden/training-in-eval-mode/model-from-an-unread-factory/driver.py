import runpy
import sys
import types

import torch


class Net(torch.nn.Linear):
    trainable = torch.nn.Linear.parameters


sys.modules["zoo"] = types.SimpleNamespace(build=lambda: Net(4, 2))
runpy.run_path("train.py", run_name="__main__")
