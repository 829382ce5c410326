import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(8, 1)
    def forward(self, x):
        return self.fc(x)
X = torch.randn(96, 8)
Y = X[:, :1] * 2
model = Net()
opt = torch.optim.Adam(model.parameters(), lr=0.01)
best = None
for epoch in range(30):
    pred = model(X)
    reg = model.fc.weight.detach().clone()
    loss = F.mse_loss(pred, Y)
    opt.zero_grad()
    loss.backward()
    opt.step()
    if best is None:
        best = reg
print("moved", (model.fc.weight - best).norm().item())
