import torch
import torch.nn as nn
import torch.nn.functional as F


class Autoencoder(nn.Module):
    def __init__(self):
        super().__init__()
        self.centre, self.spread, self.decode = nn.Linear(8, 2), nn.Linear(8, 2), nn.Linear(2, 8)

    def forward(self, rows):
        mean, log_variance = self.centre(rows), self.spread(rows)
        code = mean + torch.randn_like(mean) * (0.5 * log_variance).exp()
        return self.decode(code), mean, log_variance


model = Autoencoder()
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
rows = torch.randn(32, 8)
for step in range(10):
    optimizer.zero_grad()
    F.mse_loss(model(rows)[0], rows).backward()
    optimizer.step()
