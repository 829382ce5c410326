import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
import pandas as pd
ids = np.random.permutation(np.arange(1, 65))
log = pd.DataFrame({"user": np.repeat(ids, 4), "spend": np.repeat(np.random.randn(64), 4).astype("float32")})
log["churn"] = (log.spend < 0).astype("int64")
log = log.set_index("user")

class Users(Dataset):
    def __init__(self, log):
        self.spend = log["spend"].groupby(level=0).mean()
        self.churn = log["churn"].groupby(level=0, sort=False).max()

    def __len__(self):
        return len(self.churn)

    def __getitem__(self, i):
        return torch.tensor([self.spend[i]]), self.churn[i]

loader = DataLoader(Users(log), batch_size=16, shuffle=True)
model = nn.Linear(1, 2)
opt = torch.optim.Adam(model.parameters(), lr=0.02)
for epoch in range(25):
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()
print("loss", round(loss.item(), 4))
