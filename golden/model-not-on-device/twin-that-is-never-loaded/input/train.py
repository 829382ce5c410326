import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
X = torch.randn(400, 8)
y = (X @ torch.randn(8, 3)).argmax(1)
X_train, y_train, X_test, y_test = X[:300], y[:300], X[300:], y[300:]

def build():
    return nn.Sequential(nn.Linear(8, 32), nn.ReLU(), nn.Linear(32, 3))

model = build().to(device)
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
loader = DataLoader(TensorDataset(X_train, y_train), batch_size=32, shuffle=True)
for epoch in range(8):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb.to(device)), yb.to(device))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
torch.save(model.state_dict(), "final.pt")

restored = build()
model.load_state_dict(torch.load("final.pt"))
restored.eval()
with torch.no_grad():
    pred = restored(X_test.to(device)).argmax(1).cpu()
print("test accuracy", (pred == y_test).float().mean().item())
