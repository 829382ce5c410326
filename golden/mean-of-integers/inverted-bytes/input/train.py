import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
X = torch.randint(0, 3, (256, 5))
y = X.eq(2).sum(1).gt(1).long()
class Bag(nn.Module):
    def __init__(self):
        super().__init__()
        self.fc = nn.Linear(3, 2)
    def forward(self, x):
        return self.fc(F.one_hot(x, 3).float().mean(1))
model = Bag()
opt = torch.optim.Adam(model.parameters(), lr=1e-2)
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
for epoch in range(10):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
print("loss", loss.item())
with torch.no_grad():
    pred = model(X).argmax(1).byte()
truth = y.byte()
true_negative = ~truth & ~pred
print("true negative rate", true_negative.mean().item())
