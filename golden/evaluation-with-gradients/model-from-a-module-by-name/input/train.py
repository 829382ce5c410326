import argparse
import importlib

import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
parser = argparse.ArgumentParser()
parser.add_argument("--arch", default="direct")
args = parser.parse_args()
model = importlib.import_module("nets." + args.arch).Net()
X = torch.randn(64, 3)
y = -X
loader = DataLoader(TensorDataset(X, y), batch_size=16)
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(3):
    for xb, yb in loader:
        loss = F.mse_loss(model(xb), yb)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    print(f"epoch {epoch} loss {loss.item():.4f}")
model.eval()
error = 0.0
for xb, yb in loader:
    error += F.l1_loss(model(xb), yb).item()
print("force MAE", error / len(loader))
