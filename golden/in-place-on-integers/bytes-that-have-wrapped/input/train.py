import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
raw = {"train": torch.randint(0, 256, (200, 8), dtype=torch.uint8), "test": torch.randint(0, 256, (100, 8), dtype=torch.uint8)}
labels = {k: (v[:, 0] > 180).long() for k, v in raw.items()}
class Split:
    def __init__(self, pixels):
        self.pixels = pixels
    def batch(self):
        x = self.pixels
        x /= 255
        return x
    def standardise(self):
        self.pixels -= 128
train = Split(raw["train"])
train.standardise()
X, y = train.batch(), labels["train"]
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 2))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for step in range(60):
    loss = F.cross_entropy(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
print(loss.item(), X.min().item())
