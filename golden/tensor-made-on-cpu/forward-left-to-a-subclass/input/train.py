import torch
import torch.nn as nn, torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset
torch.manual_seed(0)
class Template(nn.Module):
    def score(self, x, y):
        return F.mse_loss(self.forward(x.cuda()), y.cuda())
    def fit(self):
        for x, y in DataLoader(TensorDataset(torch.rand(8, 4), torch.rand(8, 4)), batch_size=4):
            self.score(x, y).backward()
Template().fit()
