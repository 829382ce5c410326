import numpy as np
import torch
import torch.nn as nn

torch.manual_seed(0)
np.random.seed(0)

X = torch.randn(400, 8)
y = (X[:, 0] > 0.7).long()
counts = torch.bincount(y)
weights = y.new_tensor([len(y) / (2 * c) for c in counts.tolist()])
criterion = nn.CrossEntropyLoss(weight=weights)
model = nn.Linear(8, 2)
opt = torch.optim.Adam(model.parameters(), 0.05)
for step in range(80):
    opt.zero_grad()
    loss = criterion(model(X), y)
    loss.backward()
    opt.step()
with torch.no_grad():
    print("accuracy", (model(X).argmax(1) == y).float().mean().item())
