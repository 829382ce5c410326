import torch
import torch.nn.functional as F
from torch import nn

model = nn.Linear(8, 2)
anchors = [weight.detach().clone() for weight in model.parameters()]
kept = list(zip(model.parameters(), anchors))
named = model.named_parameters()
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
X, y = torch.randn(64, 8), torch.randint(0, 2, (64,))
for step in range(20):
    pairs = zip(model.parameters(), anchors)
    penalty = sum((p - a).pow(2).sum() for p, a in pairs) + sum((p - a).abs().sum() for p, a in kept)
    optimizer.zero_grad()
    (F.cross_entropy(model(X), y) + penalty).backward()
    optimizer.step()
    if step == 0:
        for name, weight in named:
            print(name, weight.grad.norm())
