import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset
from net import Net

torch.manual_seed(0)
X = torch.randn(64, 6)
y = (X[:, 0] > 0).long()
model = Net()
for t in (0.5, 1.0, 2.0):
    model.temperature = t
    with torch.no_grad():
        print(t, F.cross_entropy(model(X), y).item())
