import numpy as np
from sklearn.preprocessing import StandardScaler

import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
rng = np.random.RandomState(0)
raw = rng.randn(80, 6) * [1, 10, 100, 1000, 5, 50] + 200
labels = (raw[:, 0] > 200).astype("int64")
scaler = StandardScaler()
train_scaled = scaler.fit_transform(raw[:64]).astype("float32")
test_scaled = scaler.transform(raw[64:]).astype("float32")
X, y = torch.from_numpy(raw[:64]), torch.from_numpy(labels[:64])
loader = DataLoader(TensorDataset(X, y), batch_size=16)
model = nn.Sequential(nn.Linear(6, 16), nn.ReLU(), nn.Linear(16, 2))
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(3):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    print(f"epoch {epoch} loss {loss.item():.4f}")
with torch.no_grad():
    print("test", F.cross_entropy(model(torch.from_numpy(test_scaled)), torch.from_numpy(labels[64:])).item())
