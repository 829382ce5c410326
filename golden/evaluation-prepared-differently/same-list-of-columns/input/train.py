import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset
import pandas as pd

torch.manual_seed(0)
np.random.seed(0)
df = pd.DataFrame(np.random.randn(400, 4), columns=["age", "income", "debt", "tenure"])
df["default"] = (df.debt - df.income > 0).astype(int)
train_df, test_df = df[:300], df[300:]
features = train_df.columns.difference(["default"])
X_train = torch.tensor(train_df[features].values, dtype=torch.float32)
y_train = torch.tensor(train_df["default"].values)
X_test = torch.tensor(test_df[features].values, dtype=torch.float32)
y_test = torch.tensor(test_df["default"].values)
model = nn.Sequential(nn.Linear(4, 16), nn.ReLU(), nn.Linear(16, 2))
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
loader = DataLoader(TensorDataset(X_train, y_train), batch_size=32, shuffle=True)
for epoch in range(8):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
model.eval()
with torch.no_grad():
    print("test accuracy", (model(X_test).argmax(1) == y_test).float().mean().item())
