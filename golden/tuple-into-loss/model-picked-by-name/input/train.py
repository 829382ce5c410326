import argparse

import torch
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)

parser = argparse.ArgumentParser()
parser.add_argument("--arch", default="Attn", choices=["Attn", "Mean"])
args = parser.parse_args()
import models

X = torch.randn(128, 5, 8)
y = X[:, :, :2].mean(1)
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
model = getattr(models, args.arch)()
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(20):
    for xb, yb in loader:
        loss = F.mse_loss(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
print("final loss", round(loss.item(), 4))
