import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
clean = torch.sin(torch.arange(128) * torch.rand(32, 1) + 6 * torch.rand(32, 1))
noisy = clean.roll(3, 1) + 0.1 * torch.randn(32, 128)
window = torch.hann_window(32)


def spectrum(wave):
    return torch.stft(wave, 32, window=window)


model = nn.Conv1d(1, 1, 3, padding=1)
opt = torch.optim.Adam(model.parameters(), lr=0.05)
for epoch in range(60):
    opt.zero_grad()
    out = model(noisy.unsqueeze(1)).squeeze(1)
    loss = F.l1_loss(spectrum(out).abs(), spectrum(clean).abs())
    loss.backward()
    opt.step()
print("loss", loss.item())
