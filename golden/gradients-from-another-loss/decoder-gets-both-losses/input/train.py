import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader

encoder, decoder = nn.Linear(8, 2), nn.Linear(2, 8)
opt_e = torch.optim.Adam(encoder.parameters())
opt_d = torch.optim.Adam(decoder.parameters())
for x in DataLoader(torch.randn(64, 8), batch_size=16):
    opt_e.zero_grad()
    opt_d.zero_grad()
    F.mse_loss(decoder(encoder(x)), x).backward()
    opt_e.step()
    decoder(torch.randn(16, 2)).abs().mean().backward()
    opt_d.step()
