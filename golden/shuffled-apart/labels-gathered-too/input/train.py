import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset
from sklearn.metrics import accuracy_score

torch.manual_seed(0)
np.random.seed(0)

X = torch.randn(400, 10)
y = (X @ torch.randn(10, 3)).argmax(1)
Xte, yte = X[320:], y[320:]
loader = DataLoader(TensorDataset(X[:320], y[:320]), batch_size=32, shuffle=True)

test_loader = DataLoader(TensorDataset(Xte, yte), batch_size=32, shuffle=True)
model = nn.Sequential(nn.Linear(10, 32), nn.ReLU(), nn.Linear(32, 3))
opt = torch.optim.Adam(model.parameters(), lr=1e-2)
for epoch in range(8):
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()

model.eval()
scores = []
truth = []
for xb, yb in test_loader:
    truth += yb.tolist()
    scores.append(model(xb).detach().numpy())
print("acc", accuracy_score(truth, np.concatenate(scores).argmax(1)))
