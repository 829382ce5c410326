import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
import os
out_dir = os.path.join("runs", "exp1")
os.makedirs(out_dir, exist_ok=True)
X = torch.randn(256, 8); y = X.sum(1, keepdim=True)
model = nn.Linear(8, 1); opt = torch.optim.SGD(model.parameters(), 0.1)
for step in range(30):
    opt.zero_grad(); loss = F.mse_loss(model(X), y); loss.backward(); opt.step()
torch.save(model.state_dict(), "{out_dir}/model.pt")
