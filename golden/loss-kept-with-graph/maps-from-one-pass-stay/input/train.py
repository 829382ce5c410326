import torch

model = torch.nn.Linear(4, 4)
hidden = model(torch.rand(8, 4))
hidden.retain_grad()
scores = hidden.sum(1)
maps = []
for row in range(len(scores)):
    hidden.grad = None
    scores[row].backward(retain_graph=True)
    weighted = torch.relu(hidden[row] * hidden.grad[row])
    maps.append(torch.clone(weighted / weighted.max()))
print(torch.stack(maps))
