import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
level = torch.rand(128, 1) * 100
series = level + torch.sin(torch.arange(16.0) * 0.5 + torch.rand(128, 1) * 6)
X, y = series[:, :12], series[:, 12:]
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(12, 4)
    def forward(self, x):
        mean = x.mean(1, keepdim=True)
        return self.fc(x - mean), mean
model = Net()
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for step in range(100):
    pred = model(X)
    loss = F.mse_loss(pred, y)
    opt.zero_grad()
    loss.backward()
    opt.step()
print(loss.item())
