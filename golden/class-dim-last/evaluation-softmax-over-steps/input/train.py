import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

V = 9
X = torch.randint(0, V, (300, V + 3))
y = (X + 1) % V
model = nn.Sequential(nn.Embedding(V, 16), nn.Linear(16, V))
loader = DataLoader(TensorDataset(X[:240], y[:240]), batch_size=24, shuffle=True)
opt = torch.optim.Adam(model.parameters(), lr=0.02)
for epoch in range(10):
    total = 0.0
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()
        total += loss.item()
print("train loss", total / len(loader))
with torch.no_grad():
    probs = F.softmax(model(X[240:]), dim=1)
    print("perplexity", (-probs.gather(2, y[240:, :, None]).log().mean()).exp().item())
