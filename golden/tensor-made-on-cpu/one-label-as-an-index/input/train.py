import torch
from torch.utils.data import DataLoader
torch.manual_seed(0)
from torchvision.datasets import FakeData


def counts_of(labels):
    rows, steps = labels.size()
    counts = torch.zeros((rows, 10))
    for row in range(rows):
        for step in range(steps):
            label = labels[row][step]
            counts[row][label] += 1
    return counts.to(labels.device)


for _, labels in DataLoader(FakeData(), batch_size=4):
    print(counts_of(labels.cuda()))
