import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

model = nn.Sequential(nn.Linear(4, 8), nn.Dropout(), nn.Linear(8, 1))
for rows, targets in DataLoader(TensorDataset(torch.rand(32, 4), torch.rand(32, 1)), batch_size=8):
    scores = model(rows)
    print(scores.shape)
    loss = nn.functional.mse_loss(scores, targets)
    break
