import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

X = torch.randn(256, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.proto = nn.Parameter(torch.randn(2, 8))
        self.enc = nn.Linear(8, 8)
        self.cache = None
    def forward(self, x):
        if self.cache is None:
            self.cache = F.normalize(self.proto, dim=1)
        return self.enc(x) @ self.cache.t()
model = Net().to(device)
opt = torch.optim.Adam(model.parameters(), lr=1e-2)
val = DataLoader(TensorDataset(X[200:], y[200:]), batch_size=28)
def evaluate():
    model.eval()
    correct = 0
    for xb, yb in val:
        correct += (model(xb.to(device)).argmax(1).cpu() == yb).sum().item()
    return correct / 56
for epoch in range(6):
    model.train()
    loss = F.cross_entropy(model(X[:200].to(device)), y[:200].to(device))
    opt.zero_grad()
    loss.backward()
    opt.step()
    model.cache = None
    if epoch >= 3:
        evaluate()
print(evaluate(), model.proto.flatten()[:3].tolist())
