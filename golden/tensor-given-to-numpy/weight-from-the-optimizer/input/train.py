import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)

X = torch.randn(256, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 2))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
class Tracker:
    def __init__(self):
        self.rows = []
    def log(self, value):
        self.rows.append(value.numpy())
tracker = Tracker()
for epoch in range(30):
    loss = F.cross_entropy(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
    tracker.log(opt.param_groups[0]["params"][-1])
path = np.stack(tracker.rows)
print("bias travelled", np.abs(np.diff(path, axis=0)).sum())
