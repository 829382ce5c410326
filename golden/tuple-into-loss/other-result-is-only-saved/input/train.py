import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
clean = torch.randn(300, 3) @ torch.randn(3, 12)

class AE(nn.Module):
    def __init__(self):
        super().__init__()
        self.enc, self.dec = nn.Linear(12, 3), nn.Linear(3, 12)

    def forward(self, x):
        z = self.enc(x)
        return z, self.dec(z)

model = AE()
optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
for step in range(100):
    loss = F.mse_loss(model(clean), clean)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
with torch.no_grad():
    codes = model(clean)
torch.save(codes.clone(), "latent_codes.pt")
print("latent codes", codes.shape)
