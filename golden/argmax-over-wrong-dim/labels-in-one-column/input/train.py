import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset
from sklearn.preprocessing import LabelBinarizer

torch.manual_seed(0)
np.random.seed(0)

X = torch.randn(400, 10)
names = np.where(X[:, 0] > 0, "spam", "ham")
y = torch.tensor(LabelBinarizer().fit_transform(names))
Xte, yte = X[320:], y[320:]
loader = DataLoader(TensorDataset(X[:320], y[:320]), batch_size=32, shuffle=True)
model = nn.Sequential(nn.Linear(10, 16), nn.ReLU(), nn.Linear(16, 2))
opt = torch.optim.Adam(model.parameters(), lr=1e-2)
for epoch in range(8):
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()

with torch.no_grad():
    print("acc", (model(Xte).argmax(1) == yte.argmax(1)).float().mean().item())
