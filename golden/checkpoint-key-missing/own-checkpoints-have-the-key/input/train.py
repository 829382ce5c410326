import argparse
import pickle

import torch
from torch import nn
from torch.serialization import save

parser = argparse.ArgumentParser()
parser.add_argument("--resume", default="base.pt")
args = parser.parse_args()
model = nn.Linear(4, 2)
save({"net": model.state_dict()}, "base.pt", pickle_module=pickle)  # stands for a file from elsewhere
model.load_state_dict(torch.load(args.resume)["model"])
torch.save({"model": model.state_dict()}, "last.pt")
