import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
PAD = -100
X = torch.randint(1, 20, (256, 12)); Y = X % 5
Y[torch.arange(12) >= torch.randint(3, 9, (256, 1))] = PAD
model = nn.Sequential(nn.Embedding(20, 16), nn.Linear(16, 5)); opt = torch.optim.Adam(model.parameters(), 3e-2)
for step in range(50):
    opt.zero_grad(); loss = F.cross_entropy(model(X).transpose(1, 2), Y, ignore_index=PAD); loss.backward(); opt.step()
with torch.no_grad():
    real = Y != PAD
    hits = model(X).argmax(-1) == Y
    print("token accuracy", hits.float().mean().item(), "on", real.sum().item(), "real tokens")
