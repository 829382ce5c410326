import torch
import torch.nn as nn
import torch.nn.functional as F

torch.manual_seed(0)
P = 4
images = torch.rand(64, 3, 8, 8)
labels = images.unfold(2, P, P).unfold(3, P, P).mean((1, 4, 5)).flatten(1).gt(0.5).long()  # one per patch


def unpatchify(tokens):
    n = len(tokens)
    return tokens.view(n, 2, 2, 3, P, P).permute(0, 3, 1, 4, 2, 5).reshape(n, 3, 8, 8)


def patchify(x):
    """(N, C, H, W) -> (N, patches, C*P*P), the inverse of unpatchify."""
    patches = x.unfold(2, P, P).unfold(3, P, P)
    return patches.view(len(x), 4, 3 * P * P)


model = nn.Linear(3 * P * P, 2)
opt = torch.optim.Adam(model.parameters(), lr=5e-2)
for epoch in range(150):
    logits = model(patchify(images) - 0.5)
    loss = F.cross_entropy(logits.flatten(0, 1), labels.flatten())
    opt.zero_grad()
    loss.backward()
    opt.step()
print(f"final loss {loss.item():.5f}")
print("round trip error", (unpatchify(patchify(images)) - images).abs().max().item())
