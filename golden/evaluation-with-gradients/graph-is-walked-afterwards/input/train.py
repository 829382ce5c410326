import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset, Dataset

torch.manual_seed(0)
np.random.seed(0)
import argparse
p = argparse.ArgumentParser(); p.add_argument('--epochs', type=int, default=60); args = p.parse_args()
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.a, self.b = nn.Linear(4, 8), nn.Linear(8, 1)
    def forward(self, x):
        self.hidden = self.a(x).tanh()
        return self.b(self.hidden)
X = torch.randn(128, 4); y = X[:, :1] * 2
val = DataLoader(TensorDataset(torch.randn(64, 4), torch.zeros(64, 1)), batch_size=32)
model = Net(); opt = torch.optim.SGD(model.parameters(), 0.05)
for epoch in range(args.epochs):
    model.train()
    opt.zero_grad(); loss = F.mse_loss(model(X), y); loss.backward(); opt.step()
model.eval()
total = 0
for xb, yb in val:
    out = model(xb)
    total += F.mse_loss(out, yb).item()
def walk(fn):
    return [] if fn is None else [fn.name()] + [n for f, _ in fn.next_functions for n in walk(f)]
print(total, 'graph nodes', len(walk(model.hidden.grad_fn)))
