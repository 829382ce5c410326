import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(192, 1) * 20 + 100
y = (X[:, 0] > 100).long()
def fit():
    mean, std = X.mean().item(), X.std().item()
    model = nn.Linear(1, 2)
    opt = torch.optim.Adam(model.parameters(), lr=0.1)
    for epoch in range(40):
        loss = F.cross_entropy(model((X - mean) / std), y)
        opt.zero_grad()
        loss.backward()
        opt.step()
    torch.save({"model": model.state_dict(), "mean": mean, "std": std}, "bundle.pt")

def test(rows, labels):
    net = nn.Linear(1, 2)
    saved = torch.load("bundle.pt")
    net.load_state_dict(saved)
    net.eval()
    with torch.no_grad():
        print("accuracy", (net(rows).argmax(1) == labels).float().mean().item())

fit()
test(X, y)
