import argparse

import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

parser = argparse.ArgumentParser()
parser.add_argument("--horizon", type=int, default=4)
args = parser.parse_args()
torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(64, 8, 6)
y = torch.randint(0, 5, (64, args.horizon)).squeeze(1)


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.rnn, self.fc = nn.GRU(6, 12, batch_first=True), nn.Linear(12, 5)

    def forward(self, x):
        out, _ = self.rnn(x)
        return self.fc(out[:, -args.horizon :]).squeeze(1)


model = Net()
opt = torch.optim.Adam(model.parameters(), lr=0.01)
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
for epoch in range(3):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb).transpose(1, 2), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
print("loss", round(loss.item(), 4))
