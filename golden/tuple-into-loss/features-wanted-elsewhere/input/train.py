import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.enc = nn.Linear(8, 3)
        self.dec = nn.Linear(3, 8)
    def forward(self, x):
        code = F.relu(self.enc(x))
        return code, self.dec(code)
X = torch.randn(256, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
model = Net()
loader = DataLoader(TensorDataset(X, y), batch_size=16, shuffle=True)
optimizer = torch.optim.Adam(model.parameters(), lr=0.02)
for epoch in range(6):
    total = 0.0
    for xb, yb in loader:
        optimizer.zero_grad()
        loss = F.mse_loss(model(xb), xb)
        loss.backward()
        optimizer.step()
        total += loss.item()
print("train loss", total / len(loader))
from sklearn.cluster import KMeans
with torch.no_grad():
    codes = model(X).numpy()
np.save("codes.npy", codes)
print("latent codes", codes.shape, KMeans(2, n_init=1, random_state=0).fit(codes).inertia_)
