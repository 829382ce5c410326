import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.data import DataLoader, TensorDataset
from torchvision import models

loader = DataLoader(TensorDataset(torch.randn(16, 3, 32, 32), torch.randint(2, (16,))), batch_size=8)
model = models.mobilenet_v2()
model.fc = nn.Linear(1280, 2)
model.forward = lambda x: model.fc(model.features(x).mean((2, 3)))
optimizer = torch.optim.Adam(model.parameters())
for images, labels in loader:
    optimizer.zero_grad()
    loss = F.cross_entropy(model(images), labels)
    loss.backward()
    optimizer.step()
