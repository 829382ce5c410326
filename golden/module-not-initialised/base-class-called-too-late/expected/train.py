import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

X = torch.randn(256, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
class Net(nn.Module):
    def __init__(self, width):
        nn.Module.__init__(self)
        self.body = nn.Linear(8, width)
        self.head = nn.Linear(width, 2)
        self.body.requires_grad_(False)
    def forward(self, x):
        return self.head(self.body(x))
model = Net(16)
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for xb, yb in loader:
    loss = F.cross_entropy(model(xb), yb)
    opt.zero_grad()
    loss.backward()
    opt.step()
print(loss.item())
