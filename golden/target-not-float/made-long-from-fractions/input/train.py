import numpy as np
import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

X = np.random.randn(256, 4).astype("float32")
conversion_rate = 1 / (1 + np.exp(-X @ np.array([1., -1., .5, 0.])))
def to_dataset(features, targets):
    return TensorDataset(torch.tensor(features, dtype=torch.float), torch.tensor(targets, dtype=torch.long))
loader = DataLoader(to_dataset(X, conversion_rate), batch_size=32, shuffle=True)
model = nn.Sequential(nn.Linear(4, 16), nn.ReLU(), nn.Linear(16, 1))
criterion = nn.BCEWithLogitsLoss()
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(10):
    for x, y in loader:
        loss = criterion(model(x).squeeze(1), y)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
with torch.no_grad():
    print("MAE", np.abs(torch.sigmoid(model(torch.tensor(X))).numpy().ravel() - conversion_rate).mean())
