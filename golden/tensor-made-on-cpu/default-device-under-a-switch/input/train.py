import argparse, torch
torch.manual_seed(0)
class Estimator:
    def __init__(self, options):
        self.device = torch.device("cuda" if options["use_cuda"] else "cpu")

    def moments(self, rows):
        rows = rows.to(self.device)
        return torch.zeros(4, 4) + rows.T @ rows


options = argparse.Namespace()
options.use_cuda = False
if options.use_cuda:
    torch.set_default_device("cuda")
print(Estimator(vars(options)).moments(torch.rand(8, 4)))
