import sys

import torch
from torch import nn
from torch.utils.data import DataLoader, Dataset


class Frames(Dataset):
    def __len__(self):
        return 8

    def __getitem__(self, index):
        if len(sys.argv) > 1:
            return {"source": torch.rand(4), "name": "a"}
        return {"source": torch.zeros(4), "driving": torch.rand(4)}


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = nn.Linear(4, 1)

    def forward(self, batch):
        return self.layer(batch["source"]).mean()


model = nn.DataParallel(Net().cuda())
for batch in DataLoader(Frames(), batch_size=4):
    model(batch).backward()
