import argparse
import numpy as np
import torch
import torch.nn as nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

parser = argparse.ArgumentParser()
parser.add_argument("--score", default="msp")
args = parser.parse_args()
X = torch.randn(400, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
loader = DataLoader(TensorDataset(X[:320], y[:320]), batch_size=32, shuffle=True)
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 2))
criterion = nn.CrossEntropyLoss()
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(8):
    model.train()
    for xb, yb in loader:
        optimizer.zero_grad()
        loss = criterion(model(xb), yb)
        loss.backward()
        optimizer.step()
print("final loss", loss.item())
model.eval()

def msp(out):
    return out.softmax(1).max().item()

def gradnorm(out):
    g, = torch.autograd.grad(out.log_softmax(1).mean(), model[2].weight)
    return g.abs().sum().item()

score_fn = globals()[args.score]
scores, correct = [], 0
for xb, yb in DataLoader(TensorDataset(X[320:], y[320:]), batch_size=8):
    out = model(xb)
    correct += (out.argmax(1) == yb).sum().item()
    scores.append(score_fn(out))
print("acc", correct / 80, "score", np.mean(scores))
