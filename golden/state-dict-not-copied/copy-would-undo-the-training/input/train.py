import torch

model = torch.nn.Linear(4, 1)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
rows = torch.rand(16, 4)
best = model.state_dict()
for epoch in range(5):
    optimizer.zero_grad()
    model(rows).square().mean().backward()
    optimizer.step()
model.load_state_dict(best)
torch.save(model.state_dict(), "model.pt")
