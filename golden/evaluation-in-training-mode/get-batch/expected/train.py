import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.body = nn.Sequential(nn.Linear(4, 8), nn.ReLU(), nn.Dropout(0.2))
        self.head = nn.Linear(8, 3)

    def forward(self, x):
        return self.head(self.body(x))


X = torch.randn(64, 4)
Y = torch.randint(3, (64,))
XV = torch.randn(16, 4)
YV = torch.randint(3, (16,))
model = Net()
criterion = nn.CrossEntropyLoss()
optimizer = torch.optim.Adam(model.parameters())


def get_batch(split):
    i = torch.randint(16, (8,))
    return (X[i], Y[i]) if split == "train" else (XV[i], YV[i])


@torch.no_grad()
def estimate():
    out = {}
    model.eval()
    for split in ["train", "val"]:
        ls = torch.zeros(10)
        for k in range(10):
            x, y = get_batch(split)
            ls[k] = criterion(model(x), y).item()
        out[split] = ls.mean()
    return out


for it in range(100):
    if it % 10 == 0:
        print(estimate())
    x, y = get_batch("train")
    model.train()
    optimizer.zero_grad()
    loss = criterion(model(x), y)
    loss.backward()
    optimizer.step()
