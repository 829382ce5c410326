import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
decoder = nn.Sequential(nn.Linear(4, 32), nn.Tanh(), nn.Linear(32, 16)).to(device)
decoder.requires_grad_(False)
target = decoder(torch.tensor([[0.8, -0.7, 0.5, 0.9]], device=device))
z = torch.zeros(1, 4, device=device, requires_grad=True)
opt = torch.optim.Adam([z], lr=0.05)
for step in range(80):
    opt.zero_grad()
    loss = F.mse_loss(decoder(z), target)
    loss.backward()
    opt.step()
    z.data = z.data.clamp(-1, 1)
print("loss", loss.item())
