import torch
import torch.nn as nn
torch.manual_seed(0)
model = nn.Linear(3, 2)
torch.save({"state_dict": model.state_dict(), "best": {"state_dict": nn.Linear(3, 2).state_dict()}}, "run.pt")
model.load_state_dict(torch.load("run.pt"))
print(model(torch.rand(4, 3)))
