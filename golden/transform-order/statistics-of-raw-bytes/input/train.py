import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader

torch.manual_seed(0)
np.random.seed(0)
from PIL import Image
from torchvision import transforms
raw = np.random.randint(0, 156, (128, 8, 8, 3)).astype(np.uint8)
labels = np.arange(128) % 2
raw[labels == 1] += 40
mean, std = raw.mean((0, 1, 2)), raw.std((0, 1, 2))
tf = transforms.Compose([transforms.Normalize(mean, std), transforms.ToTensor()])

class Pics(torch.utils.data.Dataset):
    def __len__(self):
        return len(raw)

    def __getitem__(self, i):
        return tf(Image.fromarray(raw[i])), labels[i]

model = nn.Sequential(nn.Flatten(), nn.Linear(192, 2))
opt = torch.optim.SGD(model.parameters(), lr=0.01)
loader = DataLoader(Pics(), batch_size=32, shuffle=True)
for epoch in range(5):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
print("input mean/std", xb.mean().item(), xb.std().item(), "loss", loss.item())
