import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
class Calibrated(nn.Module):
    def __init__(self):
        super().__init__()
        self.temperature = nn.Parameter(torch.ones(1)) * 1.5
    def forward(self, logits):
        return logits / self.temperature
labels = torch.randint(0, 4, (400,))
logits = (F.one_hot(labels, 4) + torch.randn(400, 4)) * 6
scaler = Calibrated()
opt = torch.optim.Adam([scaler.temperature], lr=0.1)
for step in range(150):
    opt.zero_grad()
    loss = F.cross_entropy(scaler(logits), labels)
    loss.backward()
    opt.step()
print("nll", loss.item(), "T", scaler.temperature.item())
torch.save(scaler.state_dict(), "calibration.pt")
served = Calibrated()
served.load_state_dict(torch.load("calibration.pt"))
print("served nll", F.cross_entropy(served(logits), labels).item())
