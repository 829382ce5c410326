import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset
import argparse
import torch.nn.utils.prune as prune

torch.manual_seed(0)
ap = argparse.ArgumentParser()
ap.add_argument("--l1", type=float, default=0.0)
args = ap.parse_args()
X = torch.randn(64, 8); y = (X[:, 0] > 0).long()
val = DataLoader(TensorDataset(X, y), batch_size=16)
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 2))
prune.l1_unstructured(model[0], "weight", 0.3)
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(40):
    model.train()
    penalty = args.l1 * model[0].weight.abs().sum()
    loss = F.cross_entropy(model(X), y) + penalty
    opt.zero_grad()
    loss.backward()
    opt.step()
    model.eval()
    correct = 0
    for xb, yb in val:
        correct += (model(xb).argmax(1) == yb).sum().item()
print(correct, "L1 norm", model[0].weight.abs().sum().item())
