import torch
import torch.nn as nn
torch.manual_seed(0)
class Prompt(nn.Module):
    def __init__(self):
        super().__init__()
        self.words = nn.Parameter(torch.rand(4, 8))
        self.judge = nn.Linear(8, 1)
    def forward(self):
        return self.judge(self.words).mean()
    def standardise(self):
        self.words = nn.Parameter(self.words / self.words.std())
prompt = Prompt()
for step in range(10):
    optimizer = torch.optim.SGD([prompt.words], lr=0.1)
    optimizer.zero_grad()
    prompt().backward()
    optimizer.step()
    prompt.standardise()
