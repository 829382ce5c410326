import argparse
import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
class Votes(Dataset):
    """Each label is the share of raters who said yes."""
    def __init__(self):
        self.x = np.random.randn(96, 8).astype("float32")
        self.share = np.round(5 / (1 + np.exp(-self.x[:, 0]))) / 5
    def __len__(self):
        return len(self.x)
    def __getitem__(self, i):
        return torch.tensor(self.x[i]), torch.tensor(self.share[i]).long()
model = nn.Linear(8, 1)
opt = torch.optim.Adam(model.parameters(), lr=0.01)
loader = DataLoader(Votes(), batch_size=32, shuffle=True)
for epoch in range(3):
    for xb, yb in loader:
        loss = F.binary_cross_entropy_with_logits(model(xb).squeeze(1), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
    print(epoch, round(loss.item(), 5))
print(yb[:10])
