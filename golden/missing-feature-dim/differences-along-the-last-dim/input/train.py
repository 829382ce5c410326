import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
t = torch.linspace(0, 3, 100)
u = torch.sin(t)
model = nn.Sequential(nn.Linear(1, 32), nn.Tanh(), nn.Linear(32, 1))
opt = torch.optim.Adam(model.parameters(), lr=0.02)
for step in range(200):
    loss = F.mse_loss(model(t), u)
    opt.zero_grad()
    loss.backward()
    opt.step()
with torch.no_grad():
    curve = model(t).numpy()
print("roughness", np.abs(np.diff(curve)).sum())
