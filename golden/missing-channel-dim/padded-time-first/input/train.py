import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset, TensorDataset
from torch.nn.utils.rnn import pad_sequence

torch.manual_seed(0)
np.random.seed(0)
clips = [torch.sin(torch.arange(int(n)) * 0.2 + torch.rand(1) * 6) for n in torch.randint(40, 50, (160,))]
def collate(batch):
    clean = pad_sequence(batch)
    return clean + 0.5 * torch.randn_like(clean), clean
model = nn.Sequential(nn.Conv1d(1, 8, 9, padding=4), nn.ReLU(), nn.Conv1d(8, 1, 1))
opt = torch.optim.Adam(model.parameters(), 0.02)
loader = DataLoader(clips, 16, shuffle=True, collate_fn=collate)
for epoch in range(10):
    for noisy, clean in loader:
        out = model(noisy).squeeze(1)
        loss = F.mse_loss(out, clean)
        opt.zero_grad()
        loss.backward()
        opt.step()
print(loss.item())
