import torch
import torch.nn as nn
import torch.nn.functional as F


class Bottleneck(nn.Module):
    def __init__(self):
        super().__init__()
        self.encode, self.classify = nn.Linear(8, 6), nn.Linear(6, 3)

    def forward(self, rows):
        code = self.encode(rows)
        return self.classify(code), code.pow(2).mean()


model = Bottleneck()
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
rows, labels = torch.randn(32, 8), torch.randint(0, 3, (32,))
for step in range(10):
    optimizer.zero_grad()
    F.cross_entropy(model(rows)[0], labels).backward()
    optimizer.step()
