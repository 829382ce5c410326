import torch
from torch.utils.data import DataLoader, TensorDataset
torch.manual_seed(0)
loader = DataLoader(TensorDataset(torch.rand(8, 2)), batch_size=4)
try:
    batch = next(iter(loader))
except Exception:
    batch = iter(loader).next()
