import torch


class Distance(torch.nn.Module):
    def forward(self, costs):
        "The barycentre, as used for acceleration."
        return (costs * torch.ones(costs.shape[0], 4)).sum()
