import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset
import pandas as pd

torch.manual_seed(0)
np.random.seed(0)

df = pd.DataFrame(np.random.randn(256, 8).astype("float32"), columns=list("abcdefgh"))
df["label"] = df[["a", "b", "c"]].values.argmax(1)

class Rows(Dataset):
    def __init__(self, frame):
        self.frame = frame

    def __len__(self):
        return len(self.frame)

    def __getitem__(self, i):
        row = self.frame.iloc[i]
        return row, int(row["label"])

loader = DataLoader(Rows(df), batch_size=32, shuffle=True)
model = nn.Sequential(nn.LazyLinear(32), nn.ReLU(), nn.Linear(32, 3))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(5):
    model.train()
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()
model.eval()
correct = total = 0
with torch.no_grad():
    for xb, yb in loader:
        correct += (model(xb).argmax(1) == yb).sum().item()
        total += len(yb)
print("test accuracy", correct / total)
