import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(256, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 2))
torch.save({"init": model.state_dict(), "seed": 0}, "rewind.pt")
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for step in range(60):
    opt.zero_grad()
    loss = F.cross_entropy(model(X), y)
    loss.backward()
    opt.step()
print("loss", loss.item())
torch.save(model.state_dict(), "trained.pt")
final = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 2))
final.load_state_dict(torch.load("rewind.pt")["trained"])
with torch.no_grad():
    print("final acc", (final(X).argmax(1) == y).float().mean().item())
