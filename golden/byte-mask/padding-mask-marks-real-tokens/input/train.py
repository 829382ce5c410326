import numpy as np
import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
np.random.seed(0)
X = torch.randn(128, 6, 8)
lengths = torch.randint(2, 5, (128,))
valid = (torch.arange(6)[None] < lengths[:, None]).byte()  # 1 = real token, as in Hugging Face
y = ((X[:, :, 0] * valid).sum(1) > 0).long()

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.att = nn.MultiheadAttention(8, 2, batch_first=True)
        self.q = nn.Parameter(torch.zeros(1, 1, 8))
        self.fc = nn.Linear(8, 2)

    def forward(self, x, attention_mask):
        h, _ = self.att(self.q.expand(len(x), 1, 8), x, x, key_padding_mask=attention_mask)
        return self.fc(h[:, 0])

model = Net()
opt = torch.optim.Adam(model.parameters(), lr=0.01)
for step in range(30):
    loss = F.cross_entropy(model(X, valid), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
print("loss", loss.item())
