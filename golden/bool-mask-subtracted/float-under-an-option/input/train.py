import argparse

import torch
from torch import nn

parser = argparse.ArgumentParser()
parser.add_argument("--soften", type=float, default=0.0)
args = parser.parse_args()
rows = torch.rand(8, 4)
holes = rows < 0.3
if args.soften:
    holes = holes * args.soften
nn.Linear(4, 1)(rows * (1 - holes)).sum().backward()
