import numpy as np
import pandas as pd
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
df = pd.DataFrame(np.random.randn(600, 8))
df["kind"] = np.array(["cat", "dog", "fox"])[df[[0, 1, 2]].values.argmax(1)]
train, test = df[:479], df[479:]

def to_tensors(part):
    codes, _ = pd.factorize(part["kind"])
    return torch.Tensor(part.drop(columns="kind").values), torch.Tensor(codes)

X_train, y_train = to_tensors(train)
X_test, y_test = to_tensors(test)
loader = DataLoader(TensorDataset(X_train, y_train), batch_size=32, shuffle=True)
model = nn.Sequential(nn.Linear(8, 32), nn.ReLU(), nn.Linear(32, 3))
optimizer = torch.optim.Adam(model.parameters(), lr=1e-2)
for epoch in range(8):
    model.train()
    for xb, yb in loader:
        optimizer.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        optimizer.step()
print("last loss", round(loss.item(), 4))
with torch.no_grad():
    print("test acc", (model(X_test).argmax(1) == y_test).float().mean().item())
