import torch
import torch.nn as nn, torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset
torch.manual_seed(0)
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.first, self.drop, self.last = nn.Linear(4, 8), nn.Dropout(0.5), nn.Linear(8, 2)
    def forward(self, x):
        return self.last(self.drop(self.first(x)))
    def averaged(self, x, masks):
        hidden = self.first(x)
        total = 0
        for _ in range(masks):
            total += self.last(self.drop(hidden))
        return total / masks
net = Net()
loader = DataLoader(TensorDataset(torch.rand(64, 4), torch.randint(0, 2, (64,))), batch_size=8)
optimizer = torch.optim.SGD(net.parameters(), lr=0.1)
for x, y in loader:
    optimizer.zero_grad()
    F.cross_entropy(net(x), y).backward()
    optimizer.step()
hits = 0
with torch.no_grad():
    for x, y in loader:
        hits += (net.averaged(x, 50).argmax(1) == y).sum().item()
print(hits)
