import torch
from epochs import run_epoch

model = torch.nn.Linear(4, 1)
losses = run_epoch(model, torch.optim.SGD(model.parameters(), lr=0.1))
print(sum(losses) / len(losses))
