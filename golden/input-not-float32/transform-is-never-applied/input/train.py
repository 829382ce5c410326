import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset

torch.manual_seed(0)
np.random.seed(0)
from torchvision import transforms


class Digits(Dataset):
    def __init__(self, images, labels, transform=None):
        self.images, self.labels, self.transform = images, labels, transform

    def __len__(self):
        return len(self.images)

    def __getitem__(self, i):
        return self.images[i], self.labels[i]


labels = np.random.randint(0, 2, 64)
images = (np.random.randint(0, 30, (64, 8, 8)) + 10 * labels[:, None, None]).astype(np.uint8)
tf = transforms.Compose([transforms.ToTensor(), transforms.Normalize((0.08,), (0.04,))])
loader = DataLoader(Digits(images, labels, transform=tf), batch_size=16, shuffle=True)
model = nn.Sequential(nn.Flatten(), nn.Linear(64, 16), nn.Tanh(), nn.Linear(16, 2))
opt = torch.optim.SGD(model.parameters(), lr=0.1)
for epoch in range(10):
    for x, y in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(x), y)
        loss.backward()
        opt.step()
print("loss", loss.item())
