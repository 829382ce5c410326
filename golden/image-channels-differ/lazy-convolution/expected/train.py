import torch
from PIL import Image
from torch import nn
from torch.utils.data import DataLoader
from torchvision import transforms


class Photos(torch.utils.data.Dataset):
    def __len__(self):
        return 4

    def __getitem__(self, index):
        path = f"{index}.png"
        return prepare(Image.open(path).convert("RGB"))


for number, mode in enumerate(["RGB", "RGB", "RGBA", "RGB"]):
    Image.new(mode, (8, 8)).save(f"{number}.png")
prepare = transforms.Compose([transforms.ToTensor(), transforms.Normalize([0.5] * 3, [0.5] * 3)])
model = nn.LazyConv2d(2, 1)
optimizer = torch.optim.SGD(model.parameters(), lr=0.01)
for images in DataLoader(Photos(), 2):
    loss = model(images).sum()
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
