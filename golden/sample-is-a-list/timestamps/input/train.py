import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, Dataset

torch.manual_seed(0)
np.random.seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
class Clicks(Dataset):
    def __init__(self):
        gaps = np.random.rand(128, 1) * 8
        self.times = (1.7e9 + np.random.rand(128, 1) * 1e6 + gaps * np.arange(5)).tolist()
        self.bot = (gaps[:, 0] < 4).astype(int).tolist()

    def __len__(self):
        return len(self.bot)

    def __getitem__(self, i):
        return self.times[i], self.bot[i]

loader = DataLoader(Clicks(), batch_size=32, shuffle=True)
model = nn.Sequential(nn.Linear(4, 16), nn.ReLU(), nn.Linear(16, 2)).to(device)
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(30):
    hits = 0
    for times, bot in loader:
        times, bot = times.to(device), bot.to(device)
        logits = model(torch.diff(times, dim=1).float())
        loss = F.cross_entropy(logits, bot)
        opt.zero_grad()
        loss.backward()
        opt.step()
        hits += (logits.argmax(1) == bot).sum().item()
print("accuracy", hits / 128)
