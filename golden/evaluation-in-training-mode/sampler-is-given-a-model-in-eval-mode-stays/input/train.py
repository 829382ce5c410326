import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset


class Sampler(nn.Module):
    def loss(self, model, rows):
        return (model(rows) - rows).square().mean()

    def sample(self, model, rows):
        return model(rows)


model, sampler = nn.Sequential(nn.Dropout(), nn.Linear(4, 4)), Sampler()
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
loader = DataLoader(TensorDataset(torch.rand(32, 4)), batch_size=8)
for epoch in range(2):
    model.train()
    for (rows,) in loader:
        optimizer.zero_grad()
        sampler.loss(model, rows).backward()
        optimizer.step()
    model.eval()
    with torch.no_grad():
        for (rows,) in loader:
            print(nn.functional.mse_loss(sampler.sample(model, rows), rows))
