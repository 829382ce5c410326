import torch


def features_of(dataset, path):
    detector = torch.jit.load(path).eval()
    features = []
    for images, _ in torch.utils.data.DataLoader(dataset, batch_size=8):
        features.append(detector(images).cpu().numpy())
    return features
