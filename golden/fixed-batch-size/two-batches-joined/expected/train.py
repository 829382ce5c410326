import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

BATCH = 32
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.enc = nn.Linear(8, 8); self.fc = nn.Linear(16, 2)
    def forward(self, a, b):
        z = torch.relu(self.enc(torch.cat([a, b])))
        return self.fc(z.view(a.size(0), -1))
A = torch.randn(240, 8); B = torch.randn(240, 8); y = (A[:, 0] > B[:, 0]).long()
loader = DataLoader(TensorDataset(A, B, y), batch_size=BATCH, shuffle=True)
model = Net(); opt = torch.optim.Adam(model.parameters(), 0.02)
for epoch in range(10):
    for a, b, yb in loader:
        loss = F.cross_entropy(model(a, b), yb)
        opt.zero_grad(); loss.backward(); opt.step()
print(loss.item())
