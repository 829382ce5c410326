import copy
import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader, TensorDataset

torch.manual_seed(0)
np.random.seed(0)
from PIL import Image
from torchvision import transforms as T
class Data(torch.utils.data.Dataset):
    def __init__(self, tf):
        self.y = np.random.randint(0, 2, 128)
        self.x = (np.random.rand(128, 8, 8, 3) * 150 + self.y[:, None, None, None] * 100).astype("uint8")
        self.tf = tf
    def __len__(self):
        return len(self.y)
    def __getitem__(self, i):
        return self.tf(Image.fromarray(self.x[i])), self.y[i]
tf = T.Compose([T.RandomHorizontalFlip(), T.Normalize([123.675, 116.28, 103.53], [58.395, 57.12, 57.375])])
model = nn.Sequential(nn.Flatten(), nn.Linear(192, 2))
opt = torch.optim.SGD(model.parameters(), 0.005)
loader = DataLoader(Data(tf), batch_size=32)
for epoch in range(5):
    for xb, yb in loader:
        loss = F.cross_entropy(model(xb), yb)
        opt.zero_grad()
        loss.backward()
        opt.step()
print(loss.item(), xb.std().item())
