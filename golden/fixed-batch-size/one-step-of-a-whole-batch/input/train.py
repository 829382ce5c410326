import torch
import torch.nn as nn, torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset
torch.manual_seed(0)
BATCH = 8
loader = DataLoader(TensorDataset(torch.randint(30, (64,))), batch_size=BATCH, drop_last=True)
embed, cell, head = nn.Embedding(30, 16), nn.GRU(16, 16), nn.Linear(16, 30)
for (letters,) in loader:
    start = torch.LongTensor([[0] for _ in range(BATCH)])
    output, _ = cell(embed(start).view(1, -1, 16), torch.zeros(1, BATCH, 16))
    scores = head(output)
    nn.CrossEntropyLoss()(scores.view(BATCH, -1), letters).backward()
