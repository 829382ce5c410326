import torch


class Sampler:
    def __init__(self):
        self.device = torch.device("cuda")
        self.weights = torch.rand(5, device=self.device)

    def draw(self):
        total = torch.cumsum(self.weights, dim=0)
        chance = torch.rand(1).to(total.device)
        return (total - chance > 0).sum().item()


if __name__ == "__main__":
    print(Sampler().draw())
