import torch
from torch import nn


class Head(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv2d(3, 8, 3)

    def forward(self, x):
        pooled = nn.functional.adaptive_avg_pool2d(self.conv(x), 1).squeeze()
        return torch.softmax(pooled, dim=1)


def batches(dataset):
    return torch.utils.data.DataLoader(dataset, batch_size=32, drop_last=True)
