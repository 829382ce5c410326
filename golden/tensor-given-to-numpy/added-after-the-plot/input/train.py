import matplotlib.pyplot as plt
import torch

model = torch.nn.Linear(4, 2).cuda()
scores = []
with torch.no_grad():
    for epoch in range(3):
        scores.append(model(torch.rand(8, 4).cuda()).mean())
    scores = [score.item() for score in scores]
    plt.plot(scores)
    scores.append(model(torch.rand(8, 4).cuda()).mean())
print(scores[-1])
