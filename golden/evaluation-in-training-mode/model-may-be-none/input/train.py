import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset


def evaluate(model, adapter, loader):
    model.eval()
    correct = 0
    with torch.no_grad():
        for x, y in loader:
            if adapter is not None:
                x = adapter(x)
            correct += (model(x).argmax(1) == y).sum().item()
    return correct


loader = DataLoader(TensorDataset(torch.randn(64, 4), torch.randint(2, (64,))), batch_size=16)
model, adapter = nn.Linear(4, 2), nn.Sequential(nn.Linear(4, 4), nn.Dropout(0.5))
optimizer = torch.optim.SGD([*model.parameters(), *adapter.parameters()], lr=0.1)
for x, y in loader:
    optimizer.zero_grad()
    F.cross_entropy(model(adapter(x)), y).backward()
    optimizer.step()
print(evaluate(model, adapter, loader), evaluate(model, None, loader))
