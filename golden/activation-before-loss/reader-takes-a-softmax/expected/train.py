import torch
import torch.nn.functional as F
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.head = nn.Linear(4, 2)

    def forward(self, rows):
        return self.head(rows)


model = Net()
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
rows, labels = torch.rand(8, 4), torch.randint(2, (8,))
for step in range(5):
    optimizer.zero_grad()
    F.cross_entropy(model(rows), labels).backward()
    optimizer.step()
print(F.softmax(model(rows), dim=1)[:, 1])
