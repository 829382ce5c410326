import torch
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

rnn, head = torch.nn.GRU(4, 12, batch_first=True), torch.nn.Linear(12, 2)
centre = torch.zeros(1, 2)
for sequence, target in DataLoader(TensorDataset(torch.randn(8, 6, 4), torch.rand(8, 2)), batch_size=1):
    steps, last = rnn(sequence)
    F.mse_loss(head(steps.squeeze(0)), target).backward()
