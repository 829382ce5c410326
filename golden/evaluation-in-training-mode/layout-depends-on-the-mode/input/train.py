import torch
import torch.nn as nn, torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset
torch.manual_seed(0)
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.drop, self.head = nn.Dropout(0.2), nn.Linear(8, 3)

    def forward(self, x):
        patches = torch.stack(x.split(4, dim=1))
        if self.training:
            patches = patches.permute(1, 0, 2)
        return self.head(self.drop(patches.flatten(1)))


model = Net()
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
loader = DataLoader(TensorDataset(torch.rand(16, 8), torch.randint(3, (16,))), batch_size=4)
for x, y in loader:
    optimizer.zero_grad()
    F.cross_entropy(model(x), y).backward()
    optimizer.step()
with torch.no_grad():
    print(sum((model(x).argmax(1) == y).sum().item() for x, y in loader))
