import torch
import torch.nn as nn, torch.nn.functional as F
torch.manual_seed(0)
x = torch.rand(4, 6, 8)
layer = nn.MultiheadAttention(8, 2, batch_first=True)
allowed = (torch.triu(torch.ones(6, 6)) == 1).transpose(0, 1)
print(layer(x, x, x, attn_mask=~allowed))
print(F.scaled_dot_product_attention(x, x, x, attn_mask=allowed))
scores = x @ x.transpose(1, 2)
print(scores.masked_fill(1 - torch.tril(torch.ones(6, 6)) == 1, -1e9).softmax(-1))
# What comes later, for the backward direction.
print(scores.masked_fill(torch.tril(torch.ones(6, 6)).bool(), -1e9).softmax(-1))
