import pandas as pd
import argparse
import os

import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
parser = argparse.ArgumentParser()
parser.add_argument("--review", action="store_true")
args = parser.parse_args()


class Rows(Dataset):
    def __init__(self, frame):
        self.frame = frame

    def __len__(self):
        return len(self.frame)

    def __getitem__(self, i):
        row = self.frame.loc[i]
        return torch.tensor([row["a"], row["b"]], dtype=torch.float32), int(row["label"])


df = pd.DataFrame({"a": np.random.randn(80), "b": np.random.randn(80)})
df["label"] = (df.a > 0).astype(int)
df = df[df.b > -1]
data = Rows(df)
if args.review:
    for row_id in df.nlargest(3, "b").index:
        print(row_id, data[row_id])
    raise SystemExit
model = nn.Linear(2, 2)
opt = torch.optim.Adam(model.parameters(), lr=0.01)
loader = DataLoader(data, batch_size=16, shuffle=True)
for epoch in range(2):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
    print(f"epoch {epoch} loss {loss.item():.4f}")
