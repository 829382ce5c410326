from PIL import Image
from torchvision import transforms as T
import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
pixels = np.random.randint(0, 255, (64, 12, 12, 3), dtype=np.uint8)
y = torch.tensor(pixels[..., 0].mean((1, 2)) > 127).long()
tf = T.Compose([T.RandomInvert(p=1.0), T.ToTensor(), T.RandomErasing(p=1.0)])
X = torch.stack([tf(Image.fromarray(p)) for p in pixels])
model = nn.Sequential(nn.Flatten(), nn.Linear(432, 2))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(10):
    loss = F.cross_entropy(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
print(loss.item(), "black share", (X == 0).float().mean().item())
