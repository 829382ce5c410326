import numpy as np
import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

labels = np.random.randint(0, 2, 256)
images = np.random.rand(256, 8, 8, 3).astype("float32") * 0.3
images[labels == 0, :, :, 0] += 0.6   # red lights
images[labels == 1, :, :, 2] += 0.6   # blue lights
X, Y = torch.from_numpy(images), torch.from_numpy(labels)
def random_hflip(batch):
    flip = torch.rand(len(batch)) < 0.5
    return torch.where(flip.view(-1, 1, 1, 1), batch.flip(-1), batch)
model = nn.Sequential(nn.Conv2d(3, 4, 3), nn.ReLU(), nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(4, 2))
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
loader = DataLoader(TensorDataset(X, Y), batch_size=32, shuffle=True)
for epoch in range(10):
    for x, y in loader:
        loss = F.cross_entropy(model(random_hflip(x)), y)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
print("loss", loss.item())
model.eval()
with torch.no_grad():
    print("acc", (model(X).argmax(1) == Y).float().mean().item())
