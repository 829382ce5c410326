import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
raw = np.random.randn(128, 4).astype("float32")
Y = torch.from_numpy((raw[:, 0] > 0).astype("int64"))
raw[np.random.rand(128, 4) < 0.1] = -999
readings = np.ma.masked_equal(raw, -999)
readings = (readings - readings.mean(0)) / readings.std(0)
readings.set_fill_value(0)
model = nn.Sequential(nn.Linear(4, 8), nn.ReLU(), nn.Linear(8, 2))
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(60):
    opt.zero_grad()
    loss = F.cross_entropy(model(readings), Y)
    loss.backward()
    opt.step()
print("loss", loss.item())
