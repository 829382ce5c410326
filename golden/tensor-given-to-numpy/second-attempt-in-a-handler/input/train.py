import torch
import torch.nn as nn
torch.manual_seed(0)
model = nn.Linear(4, 2).cuda()
scores = model(torch.rand(8, 4).cuda())
try:
    scores = scores.detach().cpu().numpy()
except Exception:
    scores = scores.detach().numpy()
