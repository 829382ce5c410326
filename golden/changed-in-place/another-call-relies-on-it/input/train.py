import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
def add_context(h, ctx):
    h += ctx
    return h
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.a, self.b = nn.Linear(6, 8), nn.Linear(6, 8)
        self.context = nn.Linear(2, 8)
        self.head = nn.Linear(16, 1)
    def forward(self, x, c):
        ctx = self.context(c)
        left = add_context(torch.tanh(self.a(x)), 0.1 * ctx.mean(0))
        right = self.b(x)
        add_context(right, ctx)
        return self.head(torch.cat([left, right], 1))
x, c = torch.randn(64, 6), torch.randn(64, 2)
y = x[:, :1] + 2 * c[:, :1]
model = Net()
opt = torch.optim.Adam(model.parameters(), lr=0.02)
for step in range(30):
    opt.zero_grad()
    loss = F.mse_loss(model(x, c), y)
    loss.backward()
    opt.step()
print("loss", loss.item())
