import numpy as np
import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

import argparse
parser = argparse.ArgumentParser()
parser.add_argument("--noise", type=float, default=0.0, help="activation noise, for the robustness table")
args = parser.parse_args()
X = torch.randn(256, 4)
Y = (X[:, 0] > X[:, 1]).long()
class Noise(nn.Module):
    def forward(self, x):
        # noise goes on activations only, never on raw inputs
        return x + args.noise * torch.randn_like(x) if x.requires_grad else x
model = nn.Sequential(nn.Linear(4, 16), Noise(), nn.ReLU(), nn.Linear(16, 2))
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
loader = DataLoader(TensorDataset(X, Y), batch_size=32, shuffle=True)
for epoch in range(10):
    for x, y in loader:
        loss = F.cross_entropy(model(x), y)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
model.eval()
correct = 0
for x, y in DataLoader(TensorDataset(X, Y), batch_size=64):
    correct += (model(x).argmax(1) == y).sum().item()
print("acc", correct / len(X))
