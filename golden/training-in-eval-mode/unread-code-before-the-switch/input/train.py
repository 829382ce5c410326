import torch
import watchers
from torch import nn

model = nn.Sequential(nn.Linear(4, 8), nn.Dropout(0.5), nn.Linear(8, 2))
watchers.count_weights(model)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
rows, labels = torch.rand(32, 4), torch.randint(2, (32,))
model.train()
for epoch in range(3):
    optimizer.zero_grad()
    nn.functional.cross_entropy(model(rows), labels).backward()
    optimizer.step()
    model.eval()
    with torch.no_grad():
        print((model(rows).argmax(1) == labels).float().mean())
