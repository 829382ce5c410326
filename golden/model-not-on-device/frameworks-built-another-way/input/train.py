import torch
from accelerate import Accelerator
from ignite.engine import Engine
from transformers import Trainer


class OwnAccelerator(Accelerator):
    def __init__(self):
        super().__init__()


class OwnTrainer(Trainer):
    def __init__(self, model, rows):
        self.model, self.train_dataset = model, rows


rows = torch.utils.data.TensorDataset(torch.ones(4, 2))
model, loader = OwnAccelerator().prepare(torch.nn.Linear(2, 2), torch.utils.data.DataLoader(rows))
Engine(lambda engine, batch: model(batch[0])).run(loader)
OwnTrainer(model, rows).train()
