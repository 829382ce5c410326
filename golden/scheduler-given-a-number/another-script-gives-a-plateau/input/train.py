import torch
from solver import fit

model = torch.nn.Linear(4, 1)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
fit(model, optimizer, torch.optim.lr_scheduler.StepLR(optimizer, 5))
