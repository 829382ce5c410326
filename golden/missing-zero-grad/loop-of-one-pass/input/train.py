import torch

model = torch.nn.Linear(4, 1)
optimizer = torch.optim.Adam(model.parameters())
for _ in range(1):
    model(torch.randn(2, 4)).sum().backward()
    optimizer.step()
