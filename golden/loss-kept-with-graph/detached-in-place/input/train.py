import torch


class Criterion(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.means = torch.zeros(64)

    def forward(self, scores, rows):
        fixed = scores.clone().detach_()
        self.means[rows] = 0.9 * self.means[rows] + 0.1 * fixed.exp()
        return (scores * fixed.exp()).mean()


model, criterion = torch.nn.Linear(4, 1), Criterion()
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
data = torch.rand(64, 4)
for rows in torch.utils.data.DataLoader(torch.arange(64), batch_size=8):
    loss = criterion(model(data[rows])[:, 0], rows)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
