import argparse

import torch
from torch import nn

parser = argparse.ArgumentParser()
parser.add_argument("--weights", default="last.pt")
args = parser.parse_args()
model = nn.Linear(4, 2)
torch.serialization.save({"model": model.state_dict()}, "last.pt")  # stands for a file from elsewhere
model.load_state_dict(torch.load(args.weights))
model(torch.rand(8, 4)).sum().backward()
