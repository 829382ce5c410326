import torch
from transformers import get_cosine_schedule_with_warmup

model = torch.nn.Linear(4, 1)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
scheduler = get_cosine_schedule_with_warmup(optimizer, 2, 10)
for epoch in range(10):
    scheduler.step()
    for rows in torch.rand(16, 8, 4):
        optimizer.zero_grad()
        model(rows).square().mean().backward()
        optimizer.step()
