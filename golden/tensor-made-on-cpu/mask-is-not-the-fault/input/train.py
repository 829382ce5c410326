import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")

table = torch.randn(256, 6)
missing = torch.rand(256, 6) < 0.1
table[missing] = 0
model = nn.Sequential(nn.Linear(6, 4), nn.Tanh(), nn.Linear(4, 6)).to(device)
opt = torch.optim.Adam(model.parameters(), 1e-2)
for step in range(30):
    x = table.to(device)
    opt.zero_grad(); loss = F.mse_loss(model(x), x); loss.backward(); opt.step()
with torch.no_grad():
    for rows, holes in zip(table.split(64), missing.split(64)):
        guess = model(rows)
        rows[holes] = guess[holes]
torch.save(table, "imputed.pt")
print("still empty", (table == 0).sum().item())
