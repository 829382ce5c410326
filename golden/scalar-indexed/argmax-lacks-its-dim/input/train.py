import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
X = torch.randn(64, 8); y = X[:, :4].argmax(1)
model = nn.Linear(8, 4)
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(40):
    loss = F.cross_entropy(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
with torch.no_grad():
    logits = model(X[:8])
first = logits.argmax().data[0]
print("predicted", first, "true", y[0].item())
