from torchvision import datasets, transforms as T

normalise = T.Normalize((0.5, 0.5, 0.5), (0.5, 0.5, 0.5))
digits = datasets.MNIST("data", transform=T.Compose([T.Grayscale(3), T.ToTensor(), normalise]))
repeat = T.Lambda(lambda image: image.repeat(3, 1, 1))
clothes = datasets.FashionMNIST("data", transform=T.Compose([T.ToTensor(), repeat, normalise]))
pictures = datasets.CIFAR10("data", transform=T.Compose([T.ToTensor(), normalise]))
