import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset, Dataset

torch.manual_seed(0)
np.random.seed(0)
batch_size = 32
S, T = torch.randn(112, 2, 4) + 2, torch.randn(112, 2, 4) - 2
model = nn.Linear(8, 1); opt = torch.optim.Adam(model.parameters(), 5e-2)
loader = DataLoader(TensorDataset(S, T), batch_size=batch_size, shuffle=True)
for epoch in range(8):
    for s, t in loader:
        s = s.view(batch_size, 8)
        t = t.flatten(1)
        out = model(torch.cat([s, t])).squeeze(1)
        domain = torch.zeros(len(out))
        domain[:batch_size] = 1
        opt.zero_grad(); loss = F.binary_cross_entropy_with_logits(out, domain); loss.backward(); opt.step()
print(loss.item(), domain.mean().item())
