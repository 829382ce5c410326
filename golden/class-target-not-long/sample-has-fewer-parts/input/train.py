import torch
import torch.nn as nn, torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset
torch.manual_seed(0)
class Pairs(Dataset):
    def __len__(self):
        return 8

    def __getitem__(self, index):
        return torch.rand(4), torch.rand(4)


model = nn.Sequential(nn.Linear(4, 4), nn.LogSoftmax(dim=1))
for plain, scaled, labels in DataLoader(Pairs(), batch_size=4):
    F.nll_loss(model(scaled), labels.view(-1)).backward()
