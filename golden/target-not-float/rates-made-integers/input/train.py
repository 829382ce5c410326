import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset

torch.manual_seed(0)
np.random.seed(0)

X = torch.randn(400, 5)
click_rate = torch.sigmoid(X[:, 0] * 2).tolist()

class Ads(Dataset):
    def __init__(self, features, labels):
        self.features, self.labels = features, labels

    def __len__(self):
        return len(self.labels)

    def __getitem__(self, i):
        return self.features[i], torch.tensor(self.labels[i], dtype=torch.long)

loader = DataLoader(Ads(X, click_rate), batch_size=40, shuffle=True)
model = nn.Linear(5, 1)
opt = torch.optim.Adam(model.parameters(), lr=0.02)
for epoch in range(10):
    total = 0.0
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.binary_cross_entropy_with_logits(model(xb).squeeze(1), yb)
        loss.backward()
        opt.step()
        total += loss.item()
print("train loss", total / len(loader))
with torch.no_grad():
    print("mae", (model(X).sigmoid().squeeze(1) - torch.tensor(click_rate)).abs().mean().item())
