import torch


class Cloud:
    def __init__(self):
        self.points = torch.empty(0)

    def load(self, path):
        setattr(self, path.rpartition(".")[2], torch.load(path).cuda())


cloud = Cloud()
cloud.load(input())
print(cloud.points.detach() + torch.ones(3).cuda())
