import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(256, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 2))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(30):
    opt.zero_grad()
    loss = F.cross_entropy(model(X), y)
    loss.backward()
    opt.step()
with torch.no_grad():
    pred = model(X).argmax(1).tolist()
pairs = zip(pred, y.tolist())
tp = sum(1 for p, t in pairs if p == 1 and t == 1)
fp = sum(1 for p, t in pairs if p == 1 and t == 0)
fn = sum(1 for p, t in pairs if p == 0 and t == 1)
print("tp", tp, "fp", fp, "fn", fn)
