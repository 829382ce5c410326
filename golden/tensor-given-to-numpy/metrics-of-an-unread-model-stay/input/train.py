import torch
from zoo import build

model = build().cuda()
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
loss, metrics = model(torch.rand(8, 4).cuda())
loss.backward()
print(torch.stack([metrics[name] for name in sorted(metrics)]).cpu().numpy())
