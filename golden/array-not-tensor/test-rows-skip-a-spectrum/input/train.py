import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
t = np.linspace(0, 1, 32)
labels = np.random.randint(0, 3, 400)
signals = np.sin(2 * np.pi * (2 + 3 * labels[:, None]) * t + np.random.rand(400, 1) * 6.28)

def spectrum(s):
    return torch.from_numpy(np.abs(np.fft.fft(s, norm="ortho"))).float()

X_train, y_train = spectrum(signals[:300]), torch.tensor(labels[:300])
X_test, y_test = signals[300:], torch.tensor(labels[300:])
model = nn.Sequential(nn.Linear(32, 16), nn.ReLU(), nn.Linear(16, 3))
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
loader = DataLoader(TensorDataset(X_train, y_train), batch_size=32, shuffle=True)
for epoch in range(8):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
model.eval()
with torch.no_grad():
    print("test accuracy", (model(X_test).argmax(1) == y_test).float().mean().item())
