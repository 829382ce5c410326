import pandas as pd
import numpy as np
import torch
import torch.nn as nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

feats = np.random.randn(320, 4).astype("float32")
df = pd.DataFrame({"label": (feats[:, 0] + np.random.randn(320) > -1.5).astype(int)})
X, y = torch.from_numpy(feats), torch.tensor(df["label"].values)
weights = torch.tensor(len(df) / df["label"].value_counts().values)
criterion = nn.CrossEntropyLoss(weight=weights)
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
model = nn.Sequential(nn.Linear(4, 32), nn.ReLU(), nn.Linear(32, 2))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(8):
    for xb, yb in loader:
        opt.zero_grad()
        loss = criterion(model(xb), yb)
        loss.backward()
        opt.step()
print("last loss", round(loss.item(), 4))
with torch.no_grad():
    print("minority recall", (model(X[y == 0]).argmax(1) == 0).float().mean().item())
