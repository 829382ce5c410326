import argparse
import torch
import torch.nn as nn
from torch.utils.data import DataLoader, TensorDataset

parser = argparse.ArgumentParser()
parser.add_argument("--targets", type=int, default=1)
args = parser.parse_args()
torch.manual_seed(0)
X = torch.randn(128, 6)
Y = X[:, :args.targets] * 2
loader = DataLoader(TensorDataset(X, Y), batch_size=32, shuffle=True)
model = nn.Linear(6, args.targets)
opt = torch.optim.SGD(model.parameters(), lr=0.05)
for epoch in range(3):
    running = 0
    for xb, yb in loader:
        errors = ((model(xb) - yb) ** 2).mean(0).squeeze()
        loss = errors.sum()
        opt.zero_grad()
        loss.backward()
        opt.step()
        running += errors
    print("mse of each target", running / len(loader))
