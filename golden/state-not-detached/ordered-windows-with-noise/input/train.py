import torch
import torch.nn as nn
import torch.nn.functional as F

streams = torch.randint(0, 9, (32, 65, 1)).float()
model = nn.GRU(1, 1, batch_first=True)
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(3):
    state = torch.zeros(1, 32, 1)
    for start in range(0, 64, 8):
        outputs, state = model(streams[:, start : start + 8] + 0.1 * torch.randn(32, 8, 1), state)
        loss = F.mse_loss(outputs, streams[:, start + 1 : start + 9])
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
