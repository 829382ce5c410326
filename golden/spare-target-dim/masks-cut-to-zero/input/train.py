import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

from PIL import Image
from torchvision import transforms
to_tensor = transforms.ToTensor()
masks = np.random.randint(0, 3, (64, 8, 8)).astype(np.uint8)
images = (masks * 80 + np.random.randint(0, 30, masks.shape)).astype(np.uint8)
X = torch.stack([to_tensor(Image.fromarray(i)) for i in images])
y = torch.stack([to_tensor(Image.fromarray(m)) for m in masks]).long()
model = nn.Sequential(nn.Conv2d(1, 16, 1), nn.ReLU(), nn.Conv2d(16, 3, 1))
loader = DataLoader(TensorDataset(X, y), batch_size=16, shuffle=True)
optimizer = torch.optim.Adam(model.parameters(), lr=0.02)
for epoch in range(6):
    total = 0.0
    for xb, yb in loader:
        optimizer.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        optimizer.step()
        total += loss.item()
print("train loss", total / len(loader))
print("pixel accuracy", (model(X).argmax(1).numpy() == masks).mean())
