import argparse

import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
parser = argparse.ArgumentParser()
parser.add_argument("--views", type=int, default=1)
args = parser.parse_args()
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

class Views(Dataset):
    def __init__(self, x, y, views):
        self.x, self.y, self.views = x, y, views

    def __len__(self):
        return len(self.x)

    def __getitem__(self, i):
        crops = [self.x[i] + 0.1 * torch.randn(6) for _ in range(self.views)]
        return (crops if len(crops) > 1 else crops[0]), self.y[i]

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(6, 2)

    def forward(self, x):
        if isinstance(x, list):
            x = torch.stack(x).mean(0).to(device)
        return self.fc(x)

X = torch.randn(64, 6)
y = (X[:, 0] > 0).long()
loader = DataLoader(Views(X, y, args.views), batch_size=16)
model = Net().to(device)
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(3):
    for xb, yb in loader:
        yb = yb.to(device)
        loss = F.cross_entropy(model(xb), yb)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    print(f"epoch {epoch} loss {loss.item():.4f}")
