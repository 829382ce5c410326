import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(128, 8)
y = (X[:, 0] > 0).long() + (X[:, 1] > 0).long()
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 3))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(30):
    loss = F.cross_entropy(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
model.eval()
adv = X.clone().requires_grad_()
for step in range(20):
    loss = F.cross_entropy(model(adv), y)
    loss.backward()
    adv += 0.02 * adv.grad.sign()
    adv.grad.zero_()
    adv.clamp(X - 0.05, X + 0.05)
print("largest change", (adv - X).abs().max().item())
