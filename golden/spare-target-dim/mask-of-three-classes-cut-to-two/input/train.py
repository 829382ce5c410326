import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset
from torchvision import transforms

torch.manual_seed(0)
np.random.seed(0)

masks = np.random.choice([0, 128, 255], (80, 8, 8)).astype("uint8")
images = (masks / 255 + 0.05 * np.random.randn(80, 8, 8)).astype("float32")


class Seg(Dataset):
    def __len__(self):
        return len(masks)

    def __getitem__(self, i):
        return transforms.ToTensor()(images[i]), transforms.ToTensor()(masks[i]).long()


loader = DataLoader(Seg(), batch_size=8, shuffle=True)
model = nn.Sequential(nn.Conv2d(1, 16, 1), nn.ReLU(), nn.Conv2d(16, 3, 1))  # background, organ, tumour
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(10):
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()
with torch.no_grad():
    print("predicted pixels", model(torch.tensor(images)[:, None]).argmax(1).flatten().bincount(minlength=3))
