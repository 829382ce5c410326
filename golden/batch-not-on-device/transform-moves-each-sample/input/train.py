import torch
from torch import nn
from torch.utils.data import DataLoader
from torchvision import datasets, transforms

device = torch.device("cuda")
transform = transforms.Compose([transforms.ToTensor(), transforms.Lambda(lambda image: image.to(device))])
loader = DataLoader(datasets.MNIST(".", transform=transform), batch_size=8)
model = nn.Sequential(nn.Flatten(), nn.Linear(784, 10)).to(device)
for images, _ in loader:
    model(images).sum().backward()
