import torch, numpy as np
import torch.nn as nn
from torch.utils.data import DataLoader, TensorDataset
torch.manual_seed(0)

import pandas as pd
np.random.seed(0)
df = pd.DataFrame(np.random.randn(300, 3), columns=["x1", "x2", "x3"])
df["y"] = 2 * df["x1"] + 1
X = torch.tensor(df[["x1", "x2", "x3"]].values, dtype=torch.float32)
y = torch.tensor(df[["y"]].values, dtype=torch.float32)
model, criterion = nn.Linear(3, 1), nn.MSELoss()

loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(4):
    for xb, yb in loader:
        optimizer.zero_grad()
        loss = criterion(model(xb), yb)
        loss.backward()
        optimizer.step()
