import torch
from torch.autograd import Variable


class Solver:
    def fit(self, inputs):
        if False:
            identity = Variable(torch.eye(4), volatile=True)
            self.inverse = torch.inverse(torch.mm(inputs.t(), inputs) + identity)
