import torch
import torch.nn as nn, torch.nn.functional as F
torch.manual_seed(0)
encoder, critic = nn.Linear(4, 4), nn.Linear(4, 2)
for_critic, for_encoder = torch.optim.SGD(critic.parameters(), lr=0.1), torch.optim.SGD(encoder.parameters(), lr=0.1)
for _ in range(3):
    scores = critic(encoder(torch.rand(8, 4)))
    critic_loss = F.cross_entropy(scores, torch.zeros(8).long())
    for_critic.zero_grad()
    critic_loss.backward
    for_critic.step()
    for_encoder.zero_grad()
    F.cross_entropy(scores, torch.ones(8).long()).backward()
    for_encoder.step()
