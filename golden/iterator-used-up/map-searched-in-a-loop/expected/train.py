import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
rows = [(np.random.randn(8).astype("float32"), i % 3) for i in range(128)]
X = torch.tensor(np.stack([r[0] for r in rows]))
y = torch.tensor([r[1] for r in rows])
held_out = list(map(int, "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15".split(",")))
test_ids = [i for i in range(128) if i in held_out]
train_ids = [i for i in range(128) if i not in held_out]
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 3))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(100):
    loss = F.cross_entropy(model(X[train_ids]), y[train_ids])
    opt.zero_grad()
    loss.backward()
    opt.step()
model.eval()
with torch.no_grad():
    acc = (model(X[test_ids]).argmax(1) == y[test_ids]).float().mean()
print("test accuracy", acc.item(), "overlap", len(set(train_ids) & set(test_ids)))
