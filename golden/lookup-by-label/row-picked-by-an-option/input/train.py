import pandas as pd
import argparse
import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

p = argparse.ArgumentParser()
p.add_argument("--show", type=int, help="print the sample for this row of the table, and exit")
args = p.parse_args()

class Rows(Dataset):
    def __init__(self, frame):
        self.frame = frame
    def __len__(self):
        return len(self.frame)
    def __getitem__(self, i):
        row = self.frame.loc[i]
        return torch.tensor([row["a"], row["b"]], dtype=torch.float32), int(row["y"])

df = pd.DataFrame({"a": np.random.randn(100), "b": np.random.randn(100), "y": np.random.randint(0, 2, 100)})
df = df[df["a"] > -1]
ds = Rows(df)
if args.show is not None:
    print(df.loc[args.show].tolist(), ds[args.show])
    raise SystemExit
loader = DataLoader(ds, batch_size=16, shuffle=True)
model = nn.Linear(2, 2)
opt = torch.optim.SGD(model.parameters(), lr=0.1)
for epoch in range(2):
    for xb, yb in loader:
        out = model(xb)
        loss = F.cross_entropy(out, yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
print(loss.item())
