import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)

import copy
X = torch.randn(256, 4)
y = (X[:, 0] > 0).long()
def build():
    return nn.Sequential(nn.Linear(4, 8), nn.ReLU(), nn.Linear(8, 2))
model = build()
init = copy.deepcopy(model.state_dict())
opt = torch.optim.Adam(model.parameters(), 0.05)
for epoch in range(30):
    loss = F.cross_entropy(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
torch.save({"init_state_dict": init, "model": model, "epoch": epoch}, "ticket.pt")
best = build()
best.load_state_dict(torch.load("ticket.pt", weights_only=False))
with torch.no_grad():
    print("acc", (best(X).argmax(1) == y).float().mean().item())
