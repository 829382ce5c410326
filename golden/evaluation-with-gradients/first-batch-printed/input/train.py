import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

model = nn.Linear(4, 2)
for number, (rows,) in enumerate(DataLoader(TensorDataset(torch.rand(8, 4)), batch_size=2)):
    if number == 0:
        print(model(rows))
