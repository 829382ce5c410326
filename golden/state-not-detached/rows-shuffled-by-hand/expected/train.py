import torch
import torch.nn as nn
import torch.nn.functional as F

sequences, targets = torch.randn(256, 4, 2), torch.randn(256, 4, 16)
model = nn.GRU(2, 16, batch_first=True)
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(3):
    order = torch.randperm(256)
    state = torch.zeros(1, 32, 16)
    for start in range(0, 256, 32):
        rows = order[start : start + 32]
        outputs, state = model(sequences[rows], state)
        loss = F.mse_loss(outputs, targets[rows])
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        state = state.detach()
