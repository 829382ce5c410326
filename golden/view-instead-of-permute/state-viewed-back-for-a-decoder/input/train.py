import torch
import torch.nn as nn
torch.manual_seed(0)
encoder = nn.GRU(3, 12, num_layers=2, batch_first=True)
decoder = nn.GRU(3, 12, num_layers=2, batch_first=True)
to_code, from_code = nn.Linear(24, 4), nn.Linear(4, 24)
x = torch.rand(16, 5, 3)
_, state = encoder(x)
code = to_code(state.view(16, 24))
out, _ = decoder(x, from_code(code).view(2, 16, 12))
