import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset
import pandas as pd

torch.manual_seed(0)
np.random.seed(0)

def make(n, kinds):
    kind = np.random.choice(kinds, n)
    size = np.random.randn(n)
    return pd.DataFrame({"size": size, "kind": kind, "label": (np.isin(kind, ["flat", "loft"])).astype(int)})
train = make(320, ["flat", "house", "loft", "villa"])
test = make(80, ["bungalow", "flat", "house", "loft"])
Xtr = torch.tensor(pd.get_dummies(train.drop(columns="label"), dtype=float).values, dtype=torch.float32)
Xte = torch.tensor(pd.get_dummies(test.drop(columns="label"), dtype=float).values, dtype=torch.float32)
ytr, yte = torch.tensor(train.label.values), torch.tensor(test.label.values)
loader = DataLoader(TensorDataset(Xtr, ytr), batch_size=32, shuffle=True)
model = nn.Sequential(nn.Linear(5, 16), nn.ReLU(), nn.Linear(16, 2))
opt = torch.optim.Adam(model.parameters(), lr=1e-2)
for epoch in range(8):
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()
model.eval()
with torch.no_grad():
    print("test acc", (model(Xte).argmax(1) == yte).float().mean().item())
