import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)

X = torch.randn(400, 8)
y = (X[:, 0] > 0.8).long()
X_train, X_test, y_train, y_test = X[:300], X[300:], y[:300], y[300:]
model = nn.Linear(8, 2)
optimizer = torch.optim.Adam(model.parameters(), lr=0.1)
for epoch in range(60):
    optimizer.zero_grad()
    loss = F.cross_entropy(model(X_train), y_train)
    loss.backward()
    optimizer.step()
with torch.no_grad():
    pred = model(X_test).argmax(1)
    correct = pred == y_test
print("accuracy", pred.mean().item())
