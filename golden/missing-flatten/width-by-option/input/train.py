import argparse

import numpy as np
import torch
import torch.nn.functional as F
from torch import nn

torch.manual_seed(0)
np.random.seed(0)
parser = argparse.ArgumentParser()
parser.add_argument("--task", type=str, default="sequence")
args = parser.parse_args()
X = torch.randn(64, 5, 4)
per_step = args.task == "step"
y = (X[..., 0] > 0).float() if per_step else (X[:, 0, 0] > 0).float()


class Net(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.enc, self.fc = nn.Linear(4, 8), nn.Linear(width, 1)

    def forward(self, x):
        h = self.enc(x).relu()
        return self.fc(h).squeeze(-1)


model = Net(8 if per_step else 40)
opt = torch.optim.Adam(model.parameters(), lr=0.02)
for step in range(20):
    loss = F.binary_cross_entropy_with_logits(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
print(loss.item())
