import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset, random_split


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.body = nn.Sequential(nn.Linear(4, 8), nn.ReLU(), nn.Dropout(0.2))
        self.head = nn.Linear(8, 3)

    def forward(self, x):
        return self.head(self.body(x))


X = torch.randn(64, 4)
Y = torch.randint(3, (64,))
train_set, val_set = random_split(TensorDataset(X, Y), [48, 16])
train_loader = DataLoader(train_set, batch_size=8, shuffle=True)
val_loader = DataLoader(val_set, batch_size=8)
criterion = nn.CrossEntropyLoss()

enc, D = Net(), nn.Linear(3, 1)
oe, od = torch.optim.Adam(enc.parameters()), torch.optim.Adam(D.parameters())
for e in range(3):
    enc.train()
    for x, y in train_loader:
        od.zero_grad()
        D(enc(x).detach()).mean().backward()
        od.step()
        oe.zero_grad()
        z = enc(x)
        (criterion(z, y) - D(z).mean()).backward()
        oe.step()
    enc.eval()
    with torch.no_grad():
        print(sum((enc(x).argmax(1) == y).sum() for x, y in val_loader))
