import torch
import torch.nn as nn, torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset
torch.manual_seed(0)
BATCH = 8
loader = DataLoader(TensorDataset(torch.randint(30, (64,))), batch_size=BATCH, drop_last=True)
cell, head = nn.GRU(16, 16), nn.Linear(16, 30)
for (letters,) in loader:
    output, _ = cell(torch.zeros(1, BATCH, 16))
    scores = head(output)
    F.cross_entropy(scores.view(BATCH, -1), letters).backward()
