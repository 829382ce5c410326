import numpy as np
import torch
import torch.nn as nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

images = torch.randn(64, 1, 12, 12)
masks = images > 0.3
loader = DataLoader(TensorDataset(images, masks), batch_size=16, shuffle=True)
model = nn.Sequential(nn.Conv2d(1, 8, 1), nn.ReLU(), nn.Conv2d(8, 1, 1))
criterion = nn.BCEWithLogitsLoss()
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(20):
    model.train()
    for xb, yb in loader:
        optimizer.zero_grad()
        loss = criterion(model(xb), yb.float())
        loss.backward()
        optimizer.step()
print("final loss", loss.item())
model.eval()
with torch.no_grad():
    pred = model(images) > 0
inter = pred * masks
union = pred + masks - inter
print("IoU", (inter.sum() / union.sum()).item())
