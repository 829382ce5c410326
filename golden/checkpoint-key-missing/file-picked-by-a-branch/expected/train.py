import os

import torch
from torch import nn

model = nn.Linear(4, 2)
torch.save({"model": model.state_dict()}, "last.pt")
path = "released.pt" if os.path.exists("released.pt") else "last.pt"
model.load_state_dict(torch.load(path)["model"])
model(torch.rand(8, 4)).sum().backward()
