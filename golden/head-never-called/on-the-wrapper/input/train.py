import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.data import DataLoader, TensorDataset
from torchvision import models

loader = DataLoader(TensorDataset(torch.randn(16, 3, 32, 32), torch.randint(2, (16,))), batch_size=8)
model = nn.DataParallel(models.resnet18())
model.fc = nn.Sequential(nn.Dropout(), nn.Linear(512, 2))
optimizer = torch.optim.Adam(model.parameters())
for images, labels in loader:
    optimizer.zero_grad()
    loss = F.cross_entropy(model(images), labels)
    loss.backward()
    optimizer.step()
