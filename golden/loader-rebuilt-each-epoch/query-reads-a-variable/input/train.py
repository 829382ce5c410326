import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset
import pandas as pd

torch.manual_seed(0)
np.random.seed(0)

df = pd.DataFrame(np.random.uniform(-3, 3, (600, 2)), columns=["a", "b"])
df["target"] = np.sin(2 * df.a) + 0.3 * df.b
df["difficulty"] = df.a.abs()
train_df, test_df = df[:500], df[500:]
model = nn.Sequential(nn.Linear(2, 64), nn.Tanh(), nn.Linear(64, 1))
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
max_difficulty = 1.0  # easy samples first
for epoch in range(60):
    subset = train_df.query("difficulty <= @max_difficulty")
    dataset = TensorDataset(torch.tensor(subset[["a", "b"]].values).float(), torch.tensor(subset[["target"]].values).float())
    loader = DataLoader(dataset, batch_size=64, shuffle=True)
    for xb, yb in loader:
        loss = F.mse_loss(model(xb), yb)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    if epoch == 19:
        max_difficulty = 3.0
with torch.no_grad():
    pred = model(torch.tensor(test_df[["a", "b"]].values).float())
    print("test mse", F.mse_loss(pred, torch.tensor(test_df[["target"]].values).float()).item())
