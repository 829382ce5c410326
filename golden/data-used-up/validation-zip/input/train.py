import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(240, 8)
y = X[:, :3].argmax(1)

train_batches = [(X[i:i + 30], y[i:i + 30]) for i in range(0, 180, 30)]
val_batches = zip(X[180:].split(30), y[180:].split(30))
model = nn.Linear(8, 3)
opt = torch.optim.Adam(model.parameters(), lr=0.02)
best = 0
for epoch in range(10):
    for xb, yb in train_batches:
        opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()
    correct = 0
    with torch.no_grad():
        for xb, yb in val_batches:
            correct += (model(xb).argmax(1) == yb).sum().item()
    if correct > best:
        best = correct
        torch.save(model.state_dict(), "best.pt")
    print("epoch %d val acc %.3f" % (epoch, correct / 60.0))
