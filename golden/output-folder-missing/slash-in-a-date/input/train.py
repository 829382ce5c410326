import glob
import os
import time
import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)

os.makedirs("checkpoints", exist_ok=True)
X = torch.randn(128, 4); y = X.sum(1, keepdim=True)
model = nn.Linear(4, 1); opt = torch.optim.SGD(model.parameters(), 0.05)
torch.save(model.state_dict(), "checkpoints/init.pt")
for step in range(50):
    loss = F.mse_loss(model(X), y)
    opt.zero_grad(); loss.backward(); opt.step()
path = f"checkpoints/model_{time.strftime('%m/%d', time.gmtime(0))}.pt"
torch.save(model.state_dict(), path)
latest = max(glob.glob("checkpoints/*.pt"), key=os.path.getmtime)
model.load_state_dict(torch.load(latest))
with torch.no_grad():
    print(latest, F.mse_loss(model(X), y).item())
