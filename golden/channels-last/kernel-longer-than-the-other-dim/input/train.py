import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
WINDOW = 32
stream = np.cumsum(np.random.randn(200, 3), 0).astype("float32") / 10
X = torch.from_numpy(np.lib.stride_tricks.sliding_window_view(stream, WINDOW, axis=0)[:-1].copy())
Y = torch.from_numpy(stream[WINDOW:])


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv1d(WINDOW, 8, kernel_size=7, padding=3)
        self.fc = nn.Linear(8, 3)

    def forward(self, x):
        return self.fc(torch.relu(self.conv(x))[:, :, -1])


model = Net()
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for epoch in range(100):
    opt.zero_grad()
    loss = F.mse_loss(model(X), Y)
    loss.backward()
    opt.step()
print("loss", loss.item())
