import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F
from torch.utils.data import DataLoader

torch.manual_seed(0)
np.random.seed(0)
class Reviews(torch.utils.data.Dataset):
    def __init__(self):
        self.length = np.random.randint(0, 5, 128)
        self.x = np.random.randn(128, 8).astype("float32")
        self.stars = self.x[:, :5].argmax(1)

    def __len__(self):
        return 128

    def __getitem__(self, i):
        return self.x[i], float(self.length[i]), self.stars[i]

ds = Reviews()
loader = DataLoader(ds, batch_size=32, shuffle=True)
model = nn.Linear(8, 5)
opt = torch.optim.Adam(model.parameters(), lr=0.05)
for epoch in range(10):
    for x, stars, length in loader:
        loss = F.cross_entropy(model(x), stars)
        opt.zero_grad()
        loss.backward()
        opt.step()
with torch.no_grad():
    print("acc", (model(torch.tensor(ds.x)).argmax(1).numpy() == ds.stars).mean())
