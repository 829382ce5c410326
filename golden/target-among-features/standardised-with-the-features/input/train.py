import torch, numpy as np
import torch.nn as nn
from torch.utils.data import DataLoader, TensorDataset
torch.manual_seed(0)

import pandas as pd
np.random.seed(0)
rows = np.random.randn(300, 4)
np.savetxt("houses.csv", rows, delimiter=",", header="rooms,area,age,price", comments="")
df = pd.read_csv("houses.csv")
X = torch.tensor(((df - df.mean()) / df.std()).values, dtype=torch.float32)
y = torch.tensor(df[["price"]].values, dtype=torch.float32)
model, criterion = nn.Linear(4, 1), nn.MSELoss()

loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(4):
    for xb, yb in loader:
        optimizer.zero_grad()
        loss = criterion(model(xb), yb)
        loss.backward()
        optimizer.step()
