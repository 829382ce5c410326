import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset, Dataset

torch.manual_seed(0)
np.random.seed(0)
class Pairs(Dataset):
    def __init__(self):
        self.clean = torch.randn(128, 6)
    def __len__(self):
        return len(self.clean)
    def __getitem__(self, i):
        clean = self.clean[i]
        noisy = clean + torch.randn(6)
        return (clean, noisy)
model = nn.Linear(6, 6); opt = torch.optim.SGD(model.parameters(), 0.2)
loader = DataLoader(Pairs(), batch_size=32)
for epoch in range(20):
    for noisy, clean in loader:
        opt.zero_grad(); loss = F.mse_loss(model(noisy), clean); loss.backward(); opt.step()
print(loss.item(), model.weight.diag().mean().item())
