import torch, numpy as np
import torch.nn as nn
from torch.utils.data import DataLoader, TensorDataset
torch.manual_seed(0)
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed = nn.Linear(8, 20)
    def forward(self, x):
        h = self.embed(x)
        a = h / h.norm(2, 1, keepdim=True).expand_as(h)
        b = h - h.max(1, keepdim=True)[0]
        c = h - h.max(dim=1, keepdim=True).values
        total = h.abs().sum(-1) + 1e-8
        d = h / total.unsqueeze(1)
        e = h / torch.sqrt((h ** 2).sum(1, keepdim=True))
        e = e + h / (h.abs().sum(1) + total).unsqueeze(1)
        f = h / h.sum(0)
        g = h / h.sum(1, keepdim=True)
        k = (h.t() / h.sum(1)).t()
        return a + b + c + d + e + f + g + k
rows = np.ones((64, 8))
rows1 = rows / rows.sum(axis=1, keepdims=True)
rows2 = rows / np.linalg.norm(rows, axis=1, keepdims=True)
model = Net()
for (x,) in DataLoader(TensorDataset(torch.rand(64, 8)), batch_size=16):
    model(x)
