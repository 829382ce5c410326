import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset

torch.manual_seed(0)
np.random.seed(0)

def normalise(img):
    img /= 255
    img -= 0.5

class Digits(Dataset):
    def __init__(self, n):
        self.labels = torch.randint(0, 2, (n,))
        self.images = torch.randint(0, 150, (n, 16)) + 100 * self.labels[:, None]

    def __len__(self):
        return len(self.labels)

    def __getitem__(self, i):
        img = self.images[i]
        normalise(img)
        return img, self.labels[i]

loader = DataLoader(Digits(128), batch_size=32, shuffle=True)
model = nn.Linear(16, 2)
optimizer = torch.optim.Adam(model.parameters(), lr=0.05)
for epoch in range(8):
    for xb, yb in loader:
        optimizer.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        optimizer.step()
print("last loss", loss.item())
