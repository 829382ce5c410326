import sys

import torch
from torch import nn

depth, model = int(sys.argv[1]), nn.Sequential()
for number in range(depth):
    if number == 0:
        model.add_module("first", nn.Linear(1, 32))
        continue
    if number == depth - 1:
        model.add_module("last", nn.Linear(32, 1))
        continue
    model.add_module(f"hidden{number}", nn.Linear(32, 32))
print(model(torch.rand(8, 1)))
