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
        self.branches = nn.ModuleList([nn.Linear(8, 16) for _ in range(3)])
        self.head = nn.Linear(48, 2)
    def forward(self, x, present):
        feats = [torch.tanh(b(x[:, i])) for i, b in enumerate(self.branches)]
        by_name = dict(zip(("audio", "video", "text"), feats))
        for name, f in by_name.items():
            f *= present[name]  # silence the missing modalities
        return self.head(torch.cat(feats, 1))
X = torch.randn(256, 3, 8); y = (X[:, :, 0].sum(1) > 0).long()
present = {k: (torch.rand(256, 1) > 0.3).float() for k in ("audio", "video", "text")}
model = Net(); opt = torch.optim.Adam(model.parameters(), 1e-2)
for step in range(40):
    opt.zero_grad()
    loss = F.cross_entropy(model(X, present), y)
    loss.backward()
    opt.step()
print(loss.item())
