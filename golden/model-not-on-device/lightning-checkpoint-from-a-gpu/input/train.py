import lightning
import torch


class Scorer(lightning.LightningModule):
    def __init__(self):
        super().__init__()
        self.score = torch.nn.Linear(4, 1)

    def forward(self, rows):
        return self.score(rows)


def predict(path):
    return Scorer.load_from_checkpoint(path)(torch.rand(8, 4).cuda())
