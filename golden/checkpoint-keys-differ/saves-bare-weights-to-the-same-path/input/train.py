import torch
import torch.nn as nn
torch.manual_seed(0)
model = nn.Linear(3, 2)
torch.save({"epoch": 3, "model": model.state_dict()}, "last.pt")
model.load_state_dict(torch.load("last.pt"))
print(model(torch.rand(4, 3)))
torch.save(model.state_dict(), "last.pt")
