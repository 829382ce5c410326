import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

y = torch.randint(0, 2, (192,))
spec = torch.rand(192, 12, 16)
spec[y == 1, 3] += 0.6
def freq_mask(x):
    # x: (batch, 1, mel, time)
    x = x.clone()
    f = np.random.randint(0, 10)
    x[:, :, f:f + 2] = 0
    return x
model = nn.Sequential(nn.Conv2d(1, 4, 3), nn.ReLU(), nn.Flatten(), nn.Linear(4 * 10 * 14, 2))
opt = torch.optim.Adam(model.parameters(), 0.01)
loader = DataLoader(TensorDataset(spec, y), batch_size=32, shuffle=True)
for epoch in range(4):
    for x, t in loader:
        x = freq_mask(x)
        loss = F.cross_entropy(model(x), t)
        opt.zero_grad()
        loss.backward()
        opt.step()
print("loss", loss.item(), "masked mel rows", (x.view(-1, 12, 16)[0] == 0).all(1).sum().item(), "masked frames", (x.view(-1, 12, 16)[0] == 0).all(0).sum().item())
