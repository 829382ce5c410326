import torch
import torch.nn as nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
X = torch.randint(0, 5, (256, 12))
y = (X + 1) % 5
model = nn.Sequential(nn.Embedding(5, 8), nn.Linear(8, 5))
criterion = nn.CrossEntropyLoss()
def objective(logits, target):
    z_loss = torch.logsumexp(logits, dim=1).pow(2).mean()
    return criterion(logits, target) + 0.1 * z_loss
opt = torch.optim.Adam(model.parameters(), lr=1e-2)
loader = DataLoader(TensorDataset(X, y), batch_size=32, shuffle=True)
for epoch in range(10):
    for xb, yb in loader:
        loss = objective(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
print("loss", loss.item())
print("log Z squared", model(X).logsumexp(-1).pow(2).mean().item())
