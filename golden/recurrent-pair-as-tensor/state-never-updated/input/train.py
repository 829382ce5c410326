import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

t = torch.rand(400, 1) * 6.28 + torch.arange(13) * 0.5
series = torch.sin(t).unsqueeze(-1)
loader = DataLoader(TensorDataset(series[:, :-1], series[:, 1:]), batch_size=40, shuffle=True)


class Forecaster(nn.Module):
    def __init__(self):
        super().__init__()
        self.gru = nn.GRU(1, 16, batch_first=True)
        self.fc = nn.Linear(16, 1)

    def forward(self, x):
        hidden = torch.zeros(1, x.size(0), 16)
        preds = []
        for step in range(x.size(1)):
            out = self.gru(x[:, step:step + 1], hidden)
            preds.append(self.fc(out))
        return torch.cat(preds, dim=1)


model = Forecaster()
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(12):
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.mse_loss(model(xb), yb)
        loss.backward()
        opt.step()
print("mse", loss.item())
