import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
class FourierNet(nn.Module):
    def __init__(self):
        super().__init__()
        self.B = torch.randn(1, 32) * 6
        self.mlp = nn.Sequential(nn.Linear(64, 64), nn.ReLU(), nn.Linear(64, 1))
    def forward(self, x):
        z = x @ self.B
        return self.mlp(torch.cat([z.sin(), z.cos()], 1))
X = torch.rand(256, 1)
y = torch.sin(12 * X)
model = FourierNet()
opt = torch.optim.Adam(model.parameters(), lr=1e-2)
for epoch in range(100):
    opt.zero_grad()
    loss = F.mse_loss(model(X), y)
    loss.backward()
    opt.step()
torch.save(model.state_dict(), "final.pt")
restored = torch.load("final.pt")
restored.eval()
with torch.no_grad():
    print("trained", loss.item(), "restored", F.mse_loss(restored(X), y).item())
