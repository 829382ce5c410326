import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
X = torch.randn(200, 4)
stars = [min(5.0, max(0.5, int(6 + 2 * v) * 0.5)) for v in X[:, 0].tolist()]
y = torch.LongTensor([int(round(stars[i])) for i in range(len(stars))])
model = nn.Linear(4, 6)
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(30):
    loss = F.cross_entropy(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
print(torch.bincount(y))
