import torch
import torch.nn as nn, torch.nn.functional as F
torch.manual_seed(0)
decoder = nn.Sequential(nn.Linear(4, 6), nn.ReLU())
optimizer = torch.optim.Adam(decoder.parameters())
for step in range(20):
    rows = decoder(torch.rand(8, 4))
    loss = F.mse_loss(rows, torch.rand(8, 6)) + F.cross_entropy(rows, torch.randint(6, (8,)))
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
