import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
decoder = nn.Sequential(nn.Linear(2, 16), nn.Tanh(), nn.Linear(16, 8)).requires_grad_(False)
goal = torch.randn(1, 8)
z = torch.zeros(1, 2, requires_grad=True)
opt = torch.optim.Adam([z], lr=0.1)

def record(log, step, point):
    log[step] = point[0].numpy()

path = {}
for step in range(20):
    opt.zero_grad()
    loss = F.mse_loss(decoder(z), goal)
    loss.backward()
    opt.step()
    record(path, step, z)
print("distance travelled", np.linalg.norm(path[19] - path[0]))
