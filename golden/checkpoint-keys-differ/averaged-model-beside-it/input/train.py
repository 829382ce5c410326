import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(600, 8)
y = (X @ torch.randn(8, 3)).argmax(1)
loader = DataLoader(TensorDataset(X[:480], y[:480]), batch_size=32, shuffle=True)
model = nn.Sequential(nn.Linear(8, 32), nn.ReLU(), nn.Linear(32, 3))
optimizer = torch.optim.Adam(model.parameters(), lr=1e-2)
ema = torch.optim.swa_utils.AveragedModel(model)
for epoch in range(6):
    for xb, yb in loader:
        optimizer.zero_grad()
        F.cross_entropy(model(xb), yb).backward()
        optimizer.step()
    ema.update_parameters(model)
torch.save({"model": model.state_dict(), "swa": ema.state_dict()}, "run.pt")

# evaluate the averaged weights
swa_model = nn.Sequential(nn.Linear(8, 32), nn.ReLU(), nn.Linear(32, 3))
swa_model.load_state_dict(torch.load("run.pt"))
with torch.no_grad():
    print("SWA test loss", F.cross_entropy(swa_model(X[480:]), y[480:]).item())
