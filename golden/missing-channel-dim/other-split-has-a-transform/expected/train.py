import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset
from torchvision import transforms

torch.manual_seed(0)
np.random.seed(0)

tf = transforms.Compose([transforms.ToTensor(), transforms.Normalize([0.5], [0.1])])

class Patches(Dataset):
    def __init__(self, images, labels, transform=None):
        self.images, self.labels, self.transform = images, labels, transform

    def __len__(self):
        return len(self.images)

    def __getitem__(self, i):
        img = self.images[i]
        if self.transform:
            img = self.transform(img)
        return img, self.labels[i]

images = np.random.randint(256, size=(200, 8, 8)).astype("uint8").astype("float32") / 255
labels = np.random.randint(3, size=200)
train_ds = Patches(images[:160], labels[:160])
test_ds = Patches(images[160:], labels[160:], tf)
loader = DataLoader(train_ds, batch_size=16, shuffle=True)
test_loader = DataLoader(test_ds, batch_size=32)
model = nn.Sequential(nn.Conv2d(1, 8, 3), nn.ReLU(), nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(8, 3))
opt = torch.optim.Adam(model.parameters(), lr=0.03)
for epoch in range(20):
    model.train()
    for xb, yb in loader:
        xb = xb.unsqueeze(1)
        opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()
model.eval()
correct = total = 0
with torch.no_grad():
    for xb, yb in test_loader:
        correct += (model(xb).argmax(1) == yb).sum().item()
        total += len(yb)
print("test accuracy", correct / total)
