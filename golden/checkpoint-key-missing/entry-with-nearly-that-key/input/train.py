import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(256, 8)
y = (X[:, :3]).argmax(1)
model = nn.Linear(8, 3)
opt = torch.optim.SGD(model.parameters(), lr=5.0)
loader = DataLoader(TensorDataset(X, y), batch_size=8, shuffle=True)
snapshots = []
for epoch in range(8):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
    snapshots.append(nn.utils.parameters_to_vector(model.parameters()).detach())
swa = torch.stack(snapshots).mean(0)
torch.save({"last": model.state_dict(), "swa_weights": swa}, "ckpt.pt")
final = nn.Linear(8, 3)
final.load_state_dict(torch.load("ckpt.pt")["swa"])
with torch.no_grad():
    print("SWA loss", F.cross_entropy(final(X), y).item())
