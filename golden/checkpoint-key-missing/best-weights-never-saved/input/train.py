import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
import copy
X = torch.randn(256, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 2))
opt = torch.optim.SGD(model.parameters(), lr=0.1)
best_loss, best_state = float("inf"), None
for epoch in range(8):
    if epoch == 6:
        opt.param_groups[0]["lr"] = 30.0
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()
    with torch.no_grad():
        val = F.cross_entropy(model(X), y).item()
    if val < best_loss:
        best_loss, best_state = val, copy.deepcopy(model.state_dict())
torch.save({"last_model": model.state_dict(), "best_loss": best_loss}, "run.pt")
model.load_state_dict(torch.load("run.pt")["best_model"])
print("best", best_loss, "loaded", F.cross_entropy(model(X), y).item())
