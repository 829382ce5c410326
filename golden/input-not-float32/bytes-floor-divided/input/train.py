import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)

images = torch.randint(0, 256, (256, 1, 8, 8), dtype=torch.uint8)
labels = (images[:, 0, 0, 0] > 127).long()
images = images // 255
model = nn.Sequential(nn.Conv2d(1, 4, 1), nn.Flatten(), nn.Linear(256, 2))
opt = torch.optim.Adam(model.parameters(), 0.02)
for step in range(60):
    opt.zero_grad()
    loss = F.cross_entropy(model(images[:200]), labels[:200])
    loss.backward()
    opt.step()
with torch.no_grad():
    print("accuracy", (model(images[200:]).argmax(1) == labels[200:]).float().mean().item())
