import torch, numpy as np
import torch.nn as nn
from torch.utils.data import DataLoader, TensorDataset
torch.manual_seed(0)

import pandas as pd
np.random.seed(0)
df = pd.DataFrame({"age": np.random.randn(400), "vote": np.random.randint(0, 2, 400)})
df["party"] = np.where(np.random.rand(400) < 0.96, df["vote"], 1 - df["vote"])
X = torch.tensor(df.drop(columns="party").values, dtype=torch.float32)
y = torch.tensor(df["party"].values)
model, criterion = nn.Linear(2, 2), nn.CrossEntropyLoss()

loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(4):
    for xb, yb in loader:
        optimizer.zero_grad()
        loss = criterion(model(xb), yb)
        loss.backward()
        optimizer.step()
