import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

X = torch.randn(257, 8)
y = (X[:, 0] > 0).long()
loader = DataLoader(TensorDataset(X, y, torch.arange(257)), batch_size=32, shuffle=True)
model = nn.Sequential(nn.Linear(8, 16), nn.BatchNorm1d(16), nn.ReLU(), nn.Linear(16, 2))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
loaders = {"train": loader}
for epoch in range(3):
    for xb, yb, _ in loader:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
def export(name):
    source = loaders[name]
    again = DataLoader(source.dataset, batch_size=source.batch_size, drop_last=source.drop_last)
    with torch.no_grad():
        return torch.cat([model(b[0]) for b in again])
model.eval()
scores = export("train")
np.save("scores.npy", scores.numpy())
print(scores.shape)
