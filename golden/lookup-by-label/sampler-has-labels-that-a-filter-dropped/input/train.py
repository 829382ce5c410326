import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset

torch.manual_seed(0)
np.random.seed(0)
import pandas as pd
from torch.utils.data import SubsetRandomSampler

df = pd.DataFrame(np.random.randn(200, 8).astype("float32"))
df["label"] = df.iloc[:, :3].to_numpy().argmax(1)
df["fold"] = ["train"] * 100 + ["test"] * 100
train_ids = df.index[df.fold == "train"].tolist()
df = df[df[7] < 0.5]


class Rows(Dataset):
    def __init__(self, frame):
        self.frame, self.seen = frame, set()

    def __len__(self):
        return len(self.frame)

    def __getitem__(self, i):
        row = self.frame.loc[i]
        self.seen.add((row.name, row["fold"]))
        return torch.tensor(row.iloc[:8].to_numpy("float32")), int(row["label"])


ds = Rows(df)
loader = DataLoader(ds, batch_size=25, sampler=SubsetRandomSampler(train_ids))
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 3))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(3):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
print("test rows trained on", sum(f == "test" for _, f in ds.seen))
