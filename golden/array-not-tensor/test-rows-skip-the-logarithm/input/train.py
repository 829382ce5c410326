import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

counts = np.random.lognormal(2, 1, (600, 8)).astype("float32")
labels = (np.log1p(counts[:, 0]) > 2.2).astype("int64")
train_x, test_x, train_y, test_y = counts[:400], counts[400:], labels[:400], labels[400:]
X = torch.from_numpy(np.log1p(train_x))
y = torch.from_numpy(train_y)
model = nn.Sequential(nn.Linear(8, 16), nn.ReLU(), nn.Linear(16, 2))

loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(20):
    model.train()
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()

model.eval()
with torch.no_grad():
    pred = model(test_x).argmax(1).numpy()
print("test acc", (pred == test_y).mean())
