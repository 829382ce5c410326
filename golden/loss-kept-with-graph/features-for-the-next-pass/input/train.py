import torch
import torch.nn as nn, torch.nn.functional as F
torch.manual_seed(0)
encoder, fusion = nn.Linear(4, 8), nn.Linear(8, 1)
optimizer = torch.optim.SGD([*encoder.parameters(), *fusion.parameters()], lr=0.1)
for step in range(50):
    visits, label = torch.rand(1, 9, 4), torch.rand(1, 1)
    earlier = []
    for day in range(9):
        features = encoder(visits[:, day])
        risk = fusion(torch.stack([features.tanh()] + earlier, dim=1).mean(1))
        earlier.append(features.tanh())
        F.mse_loss(risk, label).backward(retain_graph=True)
    optimizer.step()
    optimizer.zero_grad()
