import torch
import torch.nn as nn, torch.nn.functional as F
torch.manual_seed(0)
class Temperature(nn.Module):
    def __init__(self):
        super().__init__()
        self.t = nn.Parameter(torch.ones(1))

    def forward(self, scores):
        return scores / self.t


scores, labels = torch.randn(64, 3), torch.randint(3, (64,))
test_scores, test_labels = torch.randn(64, 3), torch.randint(3, (64,))
model = Temperature()
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
for _ in range(9):
    optimizer.zero_grad()
    F.cross_entropy(model(scores), labels).backward()
    optimizer.step()
model.eval()
scaled = model(test_scores)
print((scaled.argmax(1) == test_labels).float().mean().item())
