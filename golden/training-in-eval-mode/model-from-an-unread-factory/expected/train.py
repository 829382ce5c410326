import torch
from zoo import build


def train(model, rows, labels):
    model.train()
    model = model.cuda()
    optimizer = torch.optim.SGD(model.trainable(), lr=0.1)
    for epoch in range(3):
        model.train()
        optimizer.zero_grad()
        torch.nn.functional.cross_entropy(model(rows), labels).backward()
        optimizer.step()
        model.eval()
        with torch.no_grad():
            print((model(rows).argmax(1) == labels).float().mean())


train(build().cuda(), torch.rand(32, 4).cuda(), torch.randint(2, (32,)).cuda())
