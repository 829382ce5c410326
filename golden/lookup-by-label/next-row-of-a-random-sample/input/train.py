import numpy as np
import pandas as pd
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset

torch.manual_seed(0)
rng = np.random.default_rng(0)
df = pd.DataFrame({"load": np.sin(np.arange(400.0)), "temp": np.cos(np.arange(400.0))})
df = df.astype("float32")
train = df.sample(frac=0.8, random_state=0)
class NextStep(Dataset):
    def __init__(self, frame):
        self.load, self.temp = frame["load"], frame["temp"]
    def __len__(self):
        return len(self.load) - 1
    def __getitem__(self, i):
        return torch.tensor([self.load[i], self.temp[i]]), torch.tensor([self.load[i + 1]])
model = nn.Linear(2, 1)
opt = torch.optim.Adam(model.parameters(), lr=1e-2)
loader = DataLoader(NextStep(train), batch_size=32, shuffle=True)
for epoch in range(20):
    for xb, yb in loader:
        loss = F.mse_loss(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
print("loss", loss.item())
