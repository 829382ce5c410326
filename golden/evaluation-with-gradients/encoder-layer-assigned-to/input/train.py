import argparse
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

parser = argparse.ArgumentParser()
parser.add_argument("--act", default="relu", choices=["relu", "silu"])
args = parser.parse_args()
torch.manual_seed(0)


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = nn.TransformerEncoderLayer(8, 2, 32, dropout=0.0, batch_first=True)
        self.head = nn.Linear(8, 1)

    def forward(self, x):
        return self.head(self.layer(x).mean(1)).squeeze(1)


X = torch.randn(96, 5, 8)
y = X[:, :, 0].mean(1)
train_loader = DataLoader(TensorDataset(X[:64], y[:64]), batch_size=16, shuffle=True)
val_loader = DataLoader(TensorDataset(X[64:], y[64:]), batch_size=16)
model = Net()
if args.act == "silu":
    model.layer.activation = F.silu
opt = torch.optim.Adam(model.parameters(), lr=1e-2)
for epoch in range(10):
    model.train()
    for xb, yb in train_loader:
        loss = F.mse_loss(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
model.eval()
total = 0.0
for xb, yb in val_loader:
    total += F.mse_loss(model(xb), yb).item()
print(f"val mse {total / len(val_loader):.5f}")
