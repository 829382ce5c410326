import torch
import torch.nn as nn
from torch.utils.data import Dataset
torch.manual_seed(0)
from PIL import Image
from torchvision import transforms


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.head = nn.Linear(8, 2)
        self.prepare = transforms.Compose([transforms.Resize(8), transforms.ToTensor()])

    def forward(self, x):
        return self.head(x)


class Pictures(Dataset):
    def __init__(self, paths, transform):
        self.transform, self.pictures = transform, {}
        for path in paths:
            image = self.transform(Image.open(path).convert("RGB"))
            self.pictures[path] = image
        torch.save(self.pictures, "cache.pt")


model = Net().to("cuda")
model.eval()
pictures = Pictures(open("paths.txt"), model.prepare)
