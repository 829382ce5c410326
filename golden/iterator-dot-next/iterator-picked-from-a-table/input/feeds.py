import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset

class Prefetcher:
    def __init__(self, loader):
        self.source = iter(loader)
        self.ready = next(self.source, None)

    def next(self):
        batch, self.ready = self.ready, next(self.source, None)
        return batch

FEEDS = {"prefetch": Prefetcher}
