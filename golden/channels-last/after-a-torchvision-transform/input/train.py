import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset

torch.manual_seed(0)
np.random.seed(0)
y = torch.randint(0, 2, (400,))
X = torch.rand(400, 8, 8, 3)
X[y == 0, :, :, 0] += 0.3
X[y == 1, :, :, 2] += 0.3
from torchvision import transforms
augment = transforms.RandomHorizontalFlip()
class Images(Dataset):
    def __len__(self):
        return 320
    def __getitem__(self, i):
        return augment(X[i]), y[i]
loader = DataLoader(Images(), batch_size=32, shuffle=True)
model = nn.Sequential(nn.Conv2d(3, 4, 3), nn.ReLU(), nn.Flatten(), nn.Linear(144, 2))
optimizer = torch.optim.Adam(model.parameters(), lr=1e-2)
for epoch in range(5):
    for xb, yb in loader:
        optimizer.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        optimizer.step()
print("loss", loss.item())
model.eval()
with torch.no_grad():
    print("test acc", (model(X[320:]).argmax(1) == y[320:]).float().mean().item())
