import numpy as np
from PIL import Image
from torchvision import transforms as T
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset

torch.manual_seed(0)
rng = np.random.default_rng(0)
images = [Image.fromarray((rng.random((12, 12, 3)) * 120 + 130 * (i % 2)).astype("uint8")) for i in range(64)]
tf = T.Compose([T.ToTensor(), T.Normalize([0.5] * 3, [0.25] * 3), T.ColorJitter(0.2, 0.2)])
class Pics(Dataset):
    def __len__(self):
        return 64
    def __getitem__(self, i):
        return tf(images[i]), i % 2
model = nn.Sequential(nn.Flatten(), nn.Linear(432, 2))
opt = torch.optim.Adam(model.parameters(), lr=1e-2)
loader = DataLoader(Pics(), batch_size=32, shuffle=True)
for epoch in range(10):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
print("loss", loss.item())
print("range", xb.min().item(), xb.max().item())
