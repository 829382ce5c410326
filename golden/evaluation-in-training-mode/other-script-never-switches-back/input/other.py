import torch
from torch import nn
from engine import *
device = torch.device("cuda")
model = nn.Sequential(nn.Linear(4, 8), nn.Dropout(0.5), nn.Linear(8, 2)).to(device)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
rows, labels = torch.rand(16, 4, device=device), torch.randint(2, (16,), device=device)
for epoch in range(5):
    optimizer.zero_grad()
    nn.functional.cross_entropy(model(rows), labels).backward()
    optimizer.step()
    print(accuracy(model, rows, labels))
