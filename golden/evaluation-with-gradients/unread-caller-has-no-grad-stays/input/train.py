import plugins
import torch


class Evaluator:
    def accuracy(self, model, loader):
        model.eval()
        hits = 0
        for rows, labels in loader:
            hits += (model(rows).argmax(1) == labels).sum().item()
        return hits


with torch.no_grad():
    plugins.wrap(Evaluator).accuracy(plugins.model, plugins.loader)
