"""What torchvision's transforms take and give. tests/facts/test_library_tables.py checks it against them."""

TAKE_ONLY_TENSORS = frozenset({"Normalize", "RandomErasing", "ConvertImageDtype", "LinearTransformation"})
MAKE_TENSORS = frozenset({"ToTensor", "PILToTensor"})
"""These take no tensor, in `torchvision.transforms`. In `v2` they pass one on."""
SET_THE_SIZE = frozenset({"Resize", "CenterCrop", "RandomCrop", "RandomResizedCrop"})
FLIPS = frozenset({"RandomHorizontalFlip", "RandomVerticalFlip"})
KEEP_IMAGES = SET_THE_SIZE | FLIPS | {
    "RandomRotation", "RandomAffine", "ColorJitter", "Grayscale", "Pad",
}  # fmt: skip
"""These take PIL images or tensors, but no arrays, and give what they are given."""
KEEP_THE_SHAPE = frozenset(
    "Normalize RandomErasing RandomHorizontalFlip RandomVerticalFlip RandomAffine ColorJitter RandomGrayscale ToTensor "
    "AutoAugment RandAugment TrivialAugmentWide GaussianBlur".split()
)
PICTURES = {
    **dict.fromkeys(("MNIST", "FashionMNIST", "KMNIST"), (1, 28, 28)),
    **dict.fromkeys(("CIFAR10", "CIFAR100", "SVHN"), (3, 32, 32)),
    "ImageFolder": (3, None, None),
}
"""The shape of the images of torchvision's datasets. Each comes with its class, as an int."""
