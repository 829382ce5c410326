import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
import argparse
parser = argparse.ArgumentParser()
parser.add_argument("--resample-noise", action="store_true")
args = parser.parse_args()
table = np.random.randn(128, 8)
y = torch.tensor((table[:, 0] > 0).astype(np.int64))
signal, nuisance = np.hsplit(table, 2)
model = nn.Linear(8, 2)
opt = torch.optim.SGD(model.parameters(), lr=0.1)
for epoch in range(6):
    loader = DataLoader(TensorDataset(torch.tensor(table, dtype=torch.float32), y), batch_size=16)
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()
    if args.resample_noise:
        nuisance[:] = np.random.randn(128, 4)
print("loss", loss.item(), "last batch nuisance sum", xb[:, 4:].sum().item())
