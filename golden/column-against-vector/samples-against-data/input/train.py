import torch
import torch.nn as nn
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
waits = torch.cat([torch.randn(256) * 0.3 - 2, torch.randn(256) * 0.3 + 2])
loader = DataLoader(TensorDataset(waits), batch_size=64, shuffle=True)
gen = nn.Sequential(nn.Linear(4, 32), nn.ReLU(), nn.Linear(32, 1)).to(device)
opt = torch.optim.Adam(gen.parameters(), lr=1e-2)
for epoch in range(20):
    for (real,) in loader:
        fake = gen(torch.randn(len(real), 4, device=device))
        # energy distance: 2 E|X - Y| - E|X - X'|, both over all pairs
        cross = (fake - real).abs().mean()
        within = (fake - fake.t()).abs().mean()
        loss = 2 * cross - within
        opt.zero_grad()
        loss.backward()
        opt.step()
print(f"final loss {loss.item():.5f}")
