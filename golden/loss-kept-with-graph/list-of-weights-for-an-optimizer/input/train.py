import sys
import torch
import torch.nn as nn
torch.manual_seed(0)
class Prompted(nn.Module):
    def __init__(self):
        super().__init__()
        self.encoder = nn.Linear(4, 4)
        self.prompts = nn.Parameter(self.encoder(torch.ones(4)))

    def forward(self, x):
        return x + self.prompts


model = Prompted()
weights = [] if len(sys.argv) > 1 else list(model.encoder.parameters())
for domain in range(3):
    weights += [model.prompts]
    optimizer = torch.optim.AdamW(weights)
    model(torch.rand(8, 4)).sum().backward()
    optimizer.step()
    optimizer.zero_grad()
