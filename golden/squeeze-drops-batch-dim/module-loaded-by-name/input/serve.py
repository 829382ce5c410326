import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset
import importlib

SPEC = "net:Scorer"
module, name = SPEC.split(":")
torch.manual_seed(0)
model = getattr(importlib.import_module(module), name)()
print(model(torch.ones(6)).item())
