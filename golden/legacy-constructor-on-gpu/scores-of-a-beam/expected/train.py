import torch

model = torch.nn.Linear(4, 3).cuda()
scores = model(torch.rand(2, 4).cuda())
first = torch.Tensor([0.0, -1e9, -1e9]).to(scores.device).repeat(2, 1)
print(scores + first)
