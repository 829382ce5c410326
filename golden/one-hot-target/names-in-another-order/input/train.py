import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset
import pandas as pd

torch.manual_seed(0)
np.random.seed(0)

CLASSES = ["low", "medium", "high"]
X = torch.randn(400, 4)
risk = pd.Series([CLASSES[int(v > -0.5) + int(v > 0.5)] for v in X[:, 0]])
Y = torch.tensor(pd.get_dummies(risk).values, dtype=torch.long)
loader = DataLoader(TensorDataset(X[:300], Y[:300]), batch_size=30, shuffle=True)
model = nn.Sequential(nn.Linear(4, 16), nn.ReLU(), nn.Linear(16, 3))
opt = torch.optim.Adam(model.parameters(), lr=0.02)
for epoch in range(10):
    total = 0.0
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()
        total += loss.item()
print("train loss", total / len(loader))
with torch.no_grad():
    names = [CLASSES[i] for i in model(X[300:]).argmax(1)]
print("accuracy", np.mean(np.array(names) == risk[300:].values))
