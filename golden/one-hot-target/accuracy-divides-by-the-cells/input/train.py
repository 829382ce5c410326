import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
import pandas as pd
X = torch.randn(240, 3)
LEVELS = ["low", "medium", "high"]
risk = pd.Series([LEVELS[i] for i in X.argmax(1)])
y = torch.tensor(pd.get_dummies(risk, dtype=int).values)
model = nn.Linear(3, 3)
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
opt = torch.optim.Adam(model.parameters(), lr=0.02)
for epoch in range(15):
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()
with torch.no_grad():
    _, predicted = model(X).max(1)
    print("acc", (predicted == y).sum().item() / y.numel())
