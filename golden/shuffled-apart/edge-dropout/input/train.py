import torch
import torch.nn.functional as F
from torch import nn


class Links(nn.Module):
    def __init__(self):
        super().__init__()
        self.nodes = nn.Embedding(20, 4)

    def forward(self, graph, pairs):
        context = self.nodes(graph).mean()
        return (self.nodes(pairs[:, 0]) * self.nodes(pairs[:, 1])).sum(1) + context


model = Links()
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
for step in range(5):
    edges = torch.randint(20, (30, 2))
    pairs = torch.cat([edges, torch.randint(20, (30, 2))])
    labels = torch.cat([torch.ones(30), torch.zeros(30)])
    graph = edges[torch.randperm(len(edges))]
    graph = graph[10:, :]
    loss = F.binary_cross_entropy_with_logits(model(graph, pairs), labels)
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
