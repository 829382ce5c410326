import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

import pandas as pd
df = pd.DataFrame(np.random.randn(256, 4), columns=list('abcd'))
df['label'] = (df.a > 0).astype(int)
X = torch.tensor(df[list('abcd')].values, dtype=torch.float32)
y = torch.tensor(df[['label']].values)
model = nn.Linear(4, 2)
opt = torch.optim.Adam(model.parameters(), lr=0.02)
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
for epoch in range(6):
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()
print('last loss', loss.item())
preds, labels = [], []
with torch.no_grad():
    for xb, yb in loader:
        preds += model(xb).argmax(1).tolist()
        labels += yb.tolist()
print('acc', sum(p == t for p, t in zip(preds, labels)) / len(labels))
