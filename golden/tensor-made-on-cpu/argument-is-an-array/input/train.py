import torch
import torch.nn as nn
torch.manual_seed(0)
class Factors(nn.Module):
    def __init__(self, users, items, device):
        super().__init__()
        self.device = device
        self.users, self.items = nn.Embedding(users, 4), nn.Embedding(items, 4)

    def forward(self, pairs):
        return (self.users(torch.LongTensor(pairs[:, 0])) * self.items(torch.LongTensor(pairs[:, 1]))).sum(1)
