import numpy as np
import torch
import torch.nn.functional as F
from torch import nn

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(96, 4)
y = X.sum(1, keepdim=True)
model = nn.Linear(4, 1)
opt = torch.optim.SGD(model.parameters(), lr=0.05)
for epoch in range(100):
    previous = model.weight.detach().clone().numpy()
    loss = F.mse_loss(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
    if np.abs(model.weight.detach().numpy() - previous).max() < 1e-5:
        break
print("stopped at", epoch, loss.item())
