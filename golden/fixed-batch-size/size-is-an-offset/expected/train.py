import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset, Dataset

torch.manual_seed(0)
np.random.seed(0)
B = 32
X = torch.randn(112, 8)
enc = nn.Linear(8, 8); opt = torch.optim.Adam(enc.parameters(), 1e-2)
loader = DataLoader(TensorDataset(X), batch_size=B, shuffle=True)
for epoch in range(5):
    for (x,) in loader:
        views = torch.stack([x + 0.1 * torch.randn_like(x), x + 0.1 * torch.randn_like(x)], 1)
        z = F.normalize(enc(views.view(views.size(0), 2, 8)), dim=-1)
        z = torch.cat([z[:, 0], z[:, 1]])
        sim = z @ z.T / 0.1 - 1e4 * torch.eye(len(z))
        target = (torch.arange(len(z)) + B) % len(z)
        opt.zero_grad(); loss = F.cross_entropy(sim, target); loss.backward(); opt.step()
print(loss.item())
