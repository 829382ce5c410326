import torch
import torch.nn as nn, torch.nn.functional as F
torch.manual_seed(0)
BLOCKED = -torch.inf


class Attention(nn.Module):
    def __init__(self):
        super().__init__()
        self.project = nn.Linear(8, 8)
        self.register_buffer("past", torch.tril(torch.ones(6, 6)).view(1, 6, 6))

    def forward(self, x):
        steps = x.size(1)
        scores = self.project(x) @ x.transpose(1, 2)
        scores = scores.masked_fill(self.past[:, :steps, :steps] == 1, BLOCKED)
        x = F.softmax(scores, dim=-1) @ x
        future = torch.triu(torch.ones(steps, steps), diagonal=1).bool()
        return F.scaled_dot_product_attention(x, x, x, attn_mask=future)


print(Attention()(torch.rand(4, 6, 8)))
