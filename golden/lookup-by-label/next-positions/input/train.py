import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset
import pandas as pd

torch.manual_seed(0)
np.random.seed(0)

days = pd.DataFrame({"temp": np.sin(np.arange(400) * 0.7).astype("float32")})
days["ok"] = np.random.rand(400) > 0.4
days = days[days.ok]
class NextDay(Dataset):
    def __init__(self, frame):
        self.temp = frame["temp"]
    def __len__(self):
        return len(self.temp) - 2
    def __getitem__(self, i):
        return torch.tensor([self.temp[i], self.temp[i + 1]]), torch.tensor([self.temp[i + 2]])
loader = DataLoader(NextDay(days), batch_size=16, shuffle=True)
model = nn.Linear(2, 1)
opt = torch.optim.Adam(model.parameters(), lr=5e-2)
for epoch in range(8):
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.mse_loss(model(xb), yb)
        loss.backward()
        opt.step()
print("loss", loss.item(), "weights", model.weight.tolist())
