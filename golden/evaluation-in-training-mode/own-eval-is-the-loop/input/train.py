import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset


class Trainer(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = nn.Sequential(nn.Linear(4, 8), nn.BatchNorm1d(8), nn.Linear(8, 1))
        self.optimizer = torch.optim.SGD(self.parameters(), lr=0.1)
        self.loader = DataLoader(TensorDataset(torch.rand(32, 4), torch.rand(32, 1)), batch_size=8)

    def fit(self):
        for rows, targets in self.loader:
            self.optimizer.zero_grad()
            nn.functional.mse_loss(self.layers(rows), targets).backward()
            self.optimizer.step()
        self.eval()

    def score(self, rows, targets):
        return nn.functional.mse_loss(self.layers(rows), targets).item()

    @torch.no_grad()
    def eval(self):
        for rows, targets in self.loader:
            print(self.score(rows, targets))


Trainer().fit()
