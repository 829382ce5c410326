import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset
from torchvision import models

loader = DataLoader(TensorDataset(torch.randn(16, 3, 64, 64), torch.randint(2, (16,))), batch_size=8)
model = nn.Sequential(models.alexnet().features, nn.Flatten(), nn.Linear(256, 2))
optimizer = torch.optim.Adam(model.parameters())
for images, labels in loader:
    optimizer.zero_grad()
    nn.functional.cross_entropy(model(images), labels).backward()
    optimizer.step()
correct = 0
with torch.no_grad():
    for images, labels in loader:
        correct += (model(images).argmax(1) == labels).sum().item()
print(correct)
