import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)

X = torch.randn(96, 1, 8, 8)
masks = X > 0.3
model = nn.Conv2d(1, 1, 1)
opt = torch.optim.Adam(model.parameters(), lr=0.2)
for step in range(60):
    opt.zero_grad()
    F.binary_cross_entropy_with_logits(model(X[:64]), masks[:64].float()).backward()
    opt.step()
with torch.no_grad():
    pred = model(X[64:]) > 0
truth = masks[64:]
dice = 2 * (pred * truth).mean() / (pred + truth).mean()
print("dice", dice.item())
