import argparse
import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

p = argparse.ArgumentParser()
p.add_argument("--views", type=int, default=1)
args = p.parse_args()
BATCH = 16

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv1d(1, 2, 3)
        self.fc = nn.Linear(12 * args.views, 2)
    def forward(self, x):
        h = self.conv(x).relu()
        return self.fc(h.view(BATCH, -1))

x = torch.randn(72, args.views, 1, 8)
loader = DataLoader(TensorDataset(x, torch.randint(0, 2, (72,))), batch_size=BATCH, drop_last=args.views > 1)
model = Net()
opt = torch.optim.SGD(model.parameters(), lr=0.1)
for epoch in range(2):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb.flatten(0, 1)), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
print(loss.item())
