import torch

policy = torch.nn.Linear(4, 1)
optimizer = torch.optim.SGD(policy.parameters(), lr=0.1)
for episode in range(5):
    total, scores = 0, []
    while True:
        scores.append(policy(torch.rand(4)))
        if torch.rand(()) > 0.7:
            loss = torch.stack(scores).mean()
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            total += loss
            print(total)
            break
