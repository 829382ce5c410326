import argparse
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset
from torchvision import transforms

parser = argparse.ArgumentParser()
parser.add_argument("--views", type=int, default=1)
args = parser.parse_args()
torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class MultiView:
    def __init__(self, n):
        self.n = n

    def __call__(self, x):
        views = [x + 0.1 * torch.randn_like(x) for _ in range(self.n)]
        return views[0] if self.n == 1 else views


class Rows(Dataset):
    def __init__(self, transform):
        self.x = torch.randn(64, 6)
        self.y = (self.x[:, 0] > 0).long()
        self.transform = transform

    def __len__(self):
        return len(self.x)

    def __getitem__(self, i):
        return self.transform(self.x[i]), self.y[i]


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(6, 2)

    def forward(self, x):
        if isinstance(x, list):
            return torch.stack([self.fc(v) for v in x]).mean(0)
        return self.fc(x)


loader = DataLoader(Rows(transforms.Compose([torch.tanh, MultiView(args.views)])), batch_size=16)
model = Net().to(device)
opt = torch.optim.SGD(model.parameters(), lr=0.3)
for epoch in range(3):
    for x, y in loader:
        loss = F.cross_entropy(model(x), y.to(device))
        opt.zero_grad()
        loss.backward()
        opt.step()
print(f"final loss {loss.item():.5f}")
