import sys

import torch
import torch.nn as nn
from torch.optim import lr_scheduler


def make_scheduler(optimizer, name):
    if name == "cosine":
        scheduler = lr_scheduler.CosineAnnealingLR(optimizer, T_max=10)
    elif name == "steps":
        scheduler = lr_scheduler.MultiStepLR(optimizer, milestones=[5])
    else:
        scheduler = None
    return scheduler


model = nn.Linear(4, 1)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
scheduler = make_scheduler(optimizer, sys.argv[-1])
for epoch in range(10):
    optimizer.zero_grad()
    loss = model(torch.randn(8, 4)).square().mean()
    loss.backward()
    optimizer.step()
    if scheduler:
        if isinstance(scheduler, lr_scheduler.ReduceLROnPlateau):
            scheduler.step(loss.item())
        else:
            scheduler.step()
