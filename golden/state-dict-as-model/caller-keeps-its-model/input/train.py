import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(192, 8)
y = (X[:, 0] > 0).long() + (X[:, 1] > 0).long()
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 3))
opt = torch.optim.Adam(model.parameters(), lr=0.01)

def score_checkpoint(model, path):
    model = torch.load(path)
    model.eval()
    with torch.no_grad():
        return (model(X).argmax(1) == y).float().mean().item()

torch.save(model.state_dict(), "start.pt")
for epoch in range(60):
    loss = F.cross_entropy(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
print("before training", score_checkpoint(model, "start.pt"))
torch.save(model.state_dict(), "final.pt")
print("after training", score_checkpoint(model, "final.pt"))
