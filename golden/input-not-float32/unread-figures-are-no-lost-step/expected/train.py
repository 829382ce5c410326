import torch, numpy as np
import torch.nn as nn
torch.manual_seed(0)
rows = np.random.rand(32, 4)
centre = rows.mean(0)
preview = rows[:2] * 100
is_large = rows > 0.5
inputs = torch.from_numpy(rows)
inputs.mul_(2)
model = nn.Linear(4, 2)
model(inputs.float()).sum().backward()
