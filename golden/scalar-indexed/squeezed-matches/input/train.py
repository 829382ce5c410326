import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
import argparse
parser = argparse.ArgumentParser()
parser.add_argument("--tolerance", type=float, default=0.0)
args = parser.parse_args()
X = torch.randn(256, 6)
y = (X[:, 0] > 0).long()
model = nn.Linear(6, 2)
opt = torch.optim.SGD(model.parameters(), 0.1)
losses = []
for epoch in range(60):
    loss = F.cross_entropy(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
    losses.append(loss.item())
curve = torch.tensor(losses)
good = (curve <= curve.min() + args.tolerance).nonzero().squeeze()
print("first epoch within tolerance", int(good[0]))
