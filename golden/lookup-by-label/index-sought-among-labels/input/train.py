import torch
import torch.nn as nn
import torch.nn.functional as F
import numpy as np
import pandas as pd
from torch.utils.data import DataLoader, Dataset

torch.manual_seed(0)
rng = np.random.default_rng(0)
df = pd.DataFrame(rng.normal(size=(300, 3)), columns=["a", "b", "c"])
df["label"] = (df.a > 0).astype(int)
df["verified"] = rng.random(300) > 0.4
df.loc[~df.verified, "label"] = 1
unverified = set(df.index[~df.verified])
train = df[df.c > -1]
class Rows(Dataset):
    def __init__(self, frame):
        self.frame = frame
    def __len__(self):
        return len(self.frame)
    def __getitem__(self, i):
        row = self.frame.loc[i]
        label = -100 if i in unverified else int(row["label"])
        return torch.tensor([row["a"], row["b"]], dtype=torch.float32), label
model = nn.Linear(2, 2)
opt = torch.optim.Adam(model.parameters(), 0.1)
loader = DataLoader(Rows(train), batch_size=32)
for epoch in range(8):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
print(loss.item())
