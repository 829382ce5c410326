import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset
from torch.optim.swa_utils import AveragedModel

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(256, 8)
y = (X[:, 0] + X[:, 1] > 0).long()
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
model = nn.Linear(8, 2)
swa = AveragedModel(model)
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(8):
    for xb, yb in loader:
        opt.zero_grad()
        loss = F.cross_entropy(model(xb), yb)
        loss.backward()
        opt.step()
    swa.update_parameters(model)
torch.save({"model": model.state_dict(), "epoch": epoch}, "ck.pt")
model.load_state_dict(torch.load("ck.pt")["swa"])
with torch.no_grad():
    print("SWA loss", F.cross_entropy(model(X), y).item(), F.cross_entropy(swa(X), y).item())
