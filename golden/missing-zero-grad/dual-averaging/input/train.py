import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(256, 8); y = X @ torch.randn(8, 1)
model = nn.Linear(8, 1)
start = {k: v.clone() for k, v in model.state_dict().items()}
opt = torch.optim.SGD(model.parameters(), lr=0.1)
# dual averaging: w_t = w_0 - lr / sqrt(t) * (sum of all gradients so far)
for t in range(1, 201):
    loss = F.mse_loss(model(X), y)
    loss.backward()
    model.load_state_dict(start)
    opt.param_groups[0]["lr"] = 0.3 / t ** 0.5
    opt.step()
print("loss", loss.item())
