import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
import pandas as pd
visits = pd.DataFrame({"patient": np.repeat(np.arange(1, 41), 5), "value": np.random.randn(200).astype("float32")})

class Patients(Dataset):
    def __init__(self, frame):
        self.values = frame.set_index("patient")["value"]

    def __len__(self):
        return self.values.index.nunique()

    def __getitem__(self, i):
        v = torch.tensor(np.asarray(self.values[i]))
        return torch.stack([v.min(), v.max()]), v.mean().reshape(1)

loader = DataLoader(Patients(visits), batch_size=8)
model = nn.Linear(2, 1)
opt = torch.optim.Adam(model.parameters(), lr=0.02)
for epoch in range(5):
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.mse_loss(model(xb), yb)
        loss.backward()
        opt.step()
print("loss", round(loss.item(), 4))
print(loader.dataset[3])
