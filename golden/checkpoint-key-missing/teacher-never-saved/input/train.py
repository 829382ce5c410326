import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(256, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
model = nn.Linear(8, 2)
teacher = nn.Linear(8, 2)
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(8):
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()
        with torch.no_grad():
            for t, s in zip(teacher.parameters(), model.parameters()):
                t.lerp_(s, 0.05)
torch.save({"student": model.state_dict(), "epoch": epoch}, "ck.pt")
teacher.load_state_dict(torch.load("ck.pt")["teacher"])
with torch.no_grad():
    print(F.cross_entropy(teacher(X), y).item())
