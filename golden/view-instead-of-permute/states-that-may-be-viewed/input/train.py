import torch
import torch.nn as nn
torch.manual_seed(0)
lstm = nn.LSTM(3, 12, batch_first=True)
both = nn.LSTM(3, 6, batch_first=True, bidirectional=True)
head = nn.Linear(12, 2)
x = torch.rand(16, 5, 3)
_, (single, _) = lstm(x)
print(head(single.view(16, -1)))
_, (pair, _) = both(x)
print(head(pair.transpose(0, 1).reshape(16, -1)))
_, (of_one_sample, _) = both(x[:1])
print(head(of_one_sample.view(1, -1)))
