import argparse

import numpy as np
import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
parser = argparse.ArgumentParser()
parser.add_argument("--horizon", type=int, default=3)
args = parser.parse_args()
X = torch.randn(65, 8, 1)
Y = (X[:, -args.horizon :, 0] > 0).float().squeeze()


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.rnn = nn.GRU(1, 8, batch_first=True)
        self.fc = nn.Linear(8, 1)

    def forward(self, x):
        return self.fc(self.rnn(x)[0][:, -args.horizon :])


model = Net()
opt = torch.optim.Adam(model.parameters(), lr=0.02)
loader = DataLoader(TensorDataset(X, Y), batch_size=32 if args.horizon > 1 else 13)
for epoch in range(3):
    for xb, yb in loader:
        loss = F.binary_cross_entropy_with_logits(model(xb).squeeze(), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
print(loss.item())
