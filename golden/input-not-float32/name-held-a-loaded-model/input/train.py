import torch
import torch.nn as nn

model = torch.load("whole.pt", weights_only=False)

model = nn.Linear(4, 2)
model.load_state_dict(torch.load("weights.pt"))
print(model(torch.rand(8, 4).double()))
