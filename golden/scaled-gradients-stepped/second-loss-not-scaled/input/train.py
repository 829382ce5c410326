import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset, Dataset

torch.manual_seed(0)
np.random.seed(0)
device = 'cuda' if torch.cuda.is_available() else 'cpu'
X = torch.randn(128, 4, device=device); y = X[:, :1] * 2
model = nn.Linear(4, 1).to(device); opt = torch.optim.SGD(model.parameters(), 0.05)
scaler = torch.amp.GradScaler(device)
for step in range(30):
    opt.zero_grad()
    loss = F.mse_loss(model(X), y)
    scaler.scale(loss).backward()
    (0.5 * model.weight.abs().sum()).backward()
    scaler.step(opt)
print(model.weight.data)
