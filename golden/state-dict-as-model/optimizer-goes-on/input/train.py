import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.body = nn.Sequential(nn.Linear(4, 32), nn.ReLU(), nn.Dropout(0.7), nn.Linear(32, 1))
    def forward(self, x):
        return self.body(x)
X = torch.randn(128, 4)
y = X[:, :1]
model = Net()
opt = torch.optim.Adam(model.parameters(), 0.02)
for epoch in range(10):
    loss = F.mse_loss(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
torch.save(model.state_dict(), "m.pt")
def restore():
    net = torch.load("m.pt")
    net.train()
    return net
model = restore()
for epoch in range(60):
    loss = F.mse_loss(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
print(loss.item())
