import torch
import torch.nn as nn
torch.manual_seed(0)
RESUME = True
model = nn.Linear(4, 2)
first = 0
if RESUME:
    checkpoint = torch.load("last.pt")
    model.load_state_dict(checkpoint["model"])
    first = checkpoint["epoch"]
optimizer = torch.optim.Adam(model.parameters())
for epoch in range(first, 9):
    optimizer.zero_grad()
    model(torch.rand(8, 4)).sum().backward()
    optimizer.step()
    torch.save({"model": model.state_dict(), "optimizer": optimizer.state_dict(), "epoch": epoch}, "last.pt")
