import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.emb = nn.Embedding(10, 16)
        self.enc = nn.TransformerEncoder(nn.TransformerEncoderLayer(16, 2, 32, dropout=0.0, batch_first=True), 1)
        self.norm = nn.BatchNorm1d(16)
        self.fc = nn.Linear(16, 2)
    def forward(self, tokens):
        return self.fc(self.norm(self.enc(self.emb(tokens)).mean(1)))
X = torch.randint(0, 10, (128, 7))
y = (X == 3).any(1).long()
model = Net()
opt = torch.optim.Adam(model.parameters(), 0.01)
for step in range(40):
    loss = F.cross_entropy(model(X), y)
    opt.zero_grad()
    loss.backward()
    opt.step()
model.eval()
sentence = torch.tensor([1, 2, 5, 3, 7, 8, 9])
with torch.no_grad():
    scores = model(sentence)
print("class", scores.argmax(1)[0].item())
