import torch
import torch.nn as nn, torch.nn.functional as F
torch.manual_seed(0)
class Auxiliary(nn.Module):
    def __init__(self):
        super().__init__()
        self.head = nn.Linear(4, 3)
    def forward(self, x):
        return self.head(x), x.sum()
def step(model, x, y):
    if type(model).__name__ == "Auxiliary":
        scores, penalty = model(x)
        loss = F.cross_entropy(scores, y) + penalty
    else:
        loss = F.cross_entropy(model(x), y)
    loss.backward()
for model in (Auxiliary(), nn.Linear(4, 3)):
    step(model, torch.rand(8, 4), torch.randint(0, 3, (8,)))
