import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset
import pandas as pd

torch.manual_seed(0)
np.random.seed(0)

W = 8
df = pd.DataFrame({"price": np.cumsum(np.random.randn(400))})
df["ma"] = df.price.rolling(2).mean()
df["ret"] = df.price.diff()
df = df.dropna()

class Windows(Dataset):
    def __init__(self, frame):
        self.frame = frame

    def __len__(self):
        return len(self.frame) - W

    def __getitem__(self, i):
        past = self.frame["ret"].loc[i:i + W].values[-W:]
        nxt = self.frame["ret"][i]
        return torch.tensor(past, dtype=torch.float32), torch.tensor([nxt], dtype=torch.float32)

loader = DataLoader(Windows(df), batch_size=32, shuffle=True)
model = nn.Linear(W, 1)
opt = torch.optim.Adam(model.parameters(), lr=0.02)
for epoch in range(10):
    total = 0.0
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.mse_loss(model(xb), yb)
        loss.backward()
        opt.step()
        total += loss.item()
print("train loss", total / len(loader))
