import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset, Dataset

torch.manual_seed(0)
np.random.seed(0)
from torchvision import transforms as T
from PIL import Image
imgs = [Image.fromarray(np.random.randint(0, 256, (8, 8, 3), dtype=np.uint8)) for _ in range(64)]
tf = T.Compose([
    T.Pad(2),
    T.ToTensor(),
    T.Normalize([0.5] * 3, [0.25] * 3),
])
X = torch.stack([tf(i) for i in imgs]); y = torch.randint(0, 2, (64,))
model = nn.Sequential(nn.Flatten(), nn.Linear(432, 2)); opt = torch.optim.SGD(model.parameters(), 0.01)
for step in range(20):
    opt.zero_grad(); loss = F.cross_entropy(model(X), y); loss.backward(); opt.step()
print(loss.item(), 'border', X[0, 0, 0, 0].item())
