import copy
import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
import pandas as pd
df = pd.DataFrame(np.random.randn(300, 3).astype("float32"), columns=["a", "b", "c"])
df["label"] = (df.a > 0).astype(int)
df = df[df.c > -1]
class Rows(torch.utils.data.Dataset):
    def __init__(self, frame):
        self.labels = frame["label"]
        frame = frame.copy()
        frame.sort_values("b", inplace=True)
        frame["trend"] = frame["c"].rolling(3, min_periods=1).mean()
        self.features = frame[["a", "b", "trend"]]
    def __len__(self):
        return len(self.labels)
    def __getitem__(self, i):
        return torch.tensor(self.features.loc[i].values, dtype=torch.float32), self.labels.loc[i]
model = nn.Linear(3, 2)
opt = torch.optim.Adam(model.parameters(), 0.05)
loader = DataLoader(Rows(df), batch_size=64)
for epoch in range(8):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
print(loss.item())
