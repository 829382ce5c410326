import torch


class Trainer:
    def __init__(self):
        self.model = torch.nn.Linear(4, 1)
        self.optimizer = torch.optim.SGD(self.model.parameters(), lr=0.1)

    def fit(self, batches):
        losses = []
        for rows in batches:
            losses.append(float(self.train_batch(rows)))
        print(sum(losses) / len(losses))


class Tuner(Trainer):
    def train_batch(self, rows):
        loss = self.model(rows).square().mean()
        self.optimizer.zero_grad()
        loss.backward()
        self.optimizer.step()
        return loss


class Idler(Trainer):
    def train_batch(self, rows):
        return 0.0


Tuner().fit(torch.utils.data.DataLoader(torch.rand(32, 4), batch_size=8))
