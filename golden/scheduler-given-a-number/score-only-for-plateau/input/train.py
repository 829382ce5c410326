import torch
import torch.nn as nn, torch.nn.functional as F
torch.manual_seed(0)
from torch.optim.lr_scheduler import ReduceLROnPlateau, StepLR

model = nn.Linear(4, 1)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
scheduler = StepLR(optimizer, 2)
for epoch in range(10):
    loss = F.mse_loss(model(torch.rand(8, 4)), torch.rand(8, 1))
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    scheduler.step(loss.item() if isinstance(scheduler, ReduceLROnPlateau) else None)
