import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
returns = torch.randn(512) * 2 + 1
loader = DataLoader(TensorDataset(returns), batch_size=32, shuffle=True)
model = nn.Sequential(nn.Linear(1, 16), nn.ReLU(), nn.Linear(16, 1)).to(device)
opt = torch.optim.Adam(model.parameters(), lr=0.01)
taus = ((torch.arange(32, device=device) + 0.5) / 32).unsqueeze(1)
for epoch in range(10):
    for (r,) in loader:
        err = r - model(taus)
        loss = torch.max(taus * err, (taus - 1) * err).mean()
        opt.zero_grad()
        loss.backward()
        opt.step()
print(model(taus)[[1, 16, 30], 0].tolist())
