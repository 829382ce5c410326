import torch, numpy as np
import torch.nn as nn
from torch.utils.data import DataLoader, TensorDataset
torch.manual_seed(0)

import pandas as pd
np.random.seed(0)
df = pd.DataFrame({"age": np.random.randn(300), "kind": np.random.choice(["a", "b", "c"], 300)})
y = torch.tensor(df["kind"].astype("category").cat.codes.values).long()
X = torch.tensor(pd.get_dummies(df, dtype=float).values, dtype=torch.float32)
model, criterion = nn.Linear(4, 3), nn.CrossEntropyLoss()

loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(4):
    for xb, yb in loader:
        optimizer.zero_grad()
        loss = criterion(model(xb), yb)
        loss.backward()
        optimizer.step()
