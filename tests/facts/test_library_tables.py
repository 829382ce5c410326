"""The tables about torch.nn, torchvision and timm, checked against them."""

import runpy
from pathlib import Path

import pytest
from support.facts import analyse, last

from codemods.facts.tables import from_timm
from codemods.facts.tables.from_torchvision import HEADS
from codemods.facts.tables.layer_table import LAYERS_WITH_SUBCLASSES, SIGNATURES
from codemods.facts.tables.transforms import KEEP_IMAGES, KEEP_THE_SHAPE, MAKE_TENSORS, SET_THE_SIZE, TAKE_ONLY_TENSORS
from codemods.facts.tables.vision_outputs import MAIN_OUTPUTS

torch = pytest.importorskip("torch")
torchvision = pytest.importorskip("torchvision")
Image = pytest.importorskip("PIL.Image")

ARGUMENTS = {
    "Normalize": ([0.5] * 3, [0.5] * 3),
    "RandomErasing": (1.0,),
    "ConvertImageDtype": (torch.float32,),
    "LinearTransformation": (torch.eye(192), torch.zeros(192)),
    "RandomHorizontalFlip": (1.0,),
    "RandomVerticalFlip": (1.0,),
    "Grayscale": (),
    "GaussianBlur": (3,),
    **dict.fromkeys(("AutoAugment", "RandAugment", "TrivialAugmentWide"), ()),
    **dict.fromkeys(MAKE_TENSORS, ()),
}


def transform(name):
    return getattr(torchvision.transforms, name)(*ARGUMENTS.get(name, (4,)))


def picture():
    return Image.new("RGB", (8, 8))


@pytest.mark.parametrize("name", sorted(TAKE_ONLY_TENSORS))
def test_those_for_tensors_refuse_an_image(name):
    assert torch.is_tensor(transform(name)(torch.rand(3, 8, 8)))
    with pytest.raises((TypeError, AttributeError)):
        transform(name)(picture())


@pytest.mark.parametrize("name", sorted(MAKE_TENSORS))
def test_those_that_make_tensors_take_none(name):
    assert torch.is_tensor(transform(name)(picture()))
    with pytest.raises(TypeError):
        transform(name)(torch.rand(3, 8, 8))


@pytest.mark.parametrize("name", sorted(KEEP_IMAGES))
def test_the_others_give_what_they_get_and_take_no_array(name):
    result = transform(name)(picture())
    assert isinstance(result, Image.Image)
    assert (result.size == (4, 4)) == (name in SET_THE_SIZE)
    assert torch.is_tensor(transform(name)(torch.rand(3, 8, 8)))
    with pytest.raises(TypeError):
        transform(name)(torch.zeros(8, 8, 3, dtype=torch.uint8).numpy())


@pytest.mark.parametrize(
    ("build", "size"),
    [
        (lambda: torchvision.models.googlenet(init_weights=False), 32),
        (lambda: torchvision.models.inception_v3(init_weights=False), 299),
        (lambda: torchvision.models.segmentation.lraspp_mobilenet_v3_large(weights_backbone=None), 32),
    ],
    ids=["googlenet", "inception", "segmentation"],
)
def test_the_main_output_is_where_the_table_says(build, size):
    with torch.device("meta"):
        output = build()(torch.empty(2, 3, size, size))
    assert torch.is_tensor(eval(f"output{MAIN_OUTPUTS[type(output).__name__]}"))


@pytest.mark.parametrize("name", sorted(KEEP_THE_SHAPE - TAKE_ONLY_TENSORS - MAKE_TENSORS))
def test_those_that_keep_the_shape_do(name):
    assert torchvision.transforms.ToTensor()(transform(name)(picture())).shape == (3, 8, 8)


@pytest.mark.parametrize(
    "steps", ["Resize(16)", "Resize((8, 12))", "RandomCrop(24, padding=4)", "CenterCrop(20), T.Grayscale(3)"]
)
def test_a_sample_has_the_shape_that_its_transforms_give(steps, tmp_path):
    prepare = f"T.Compose([T.{steps}, T.ToTensor()])"
    code = f"from torchvision import datasets, transforms as T\nx, y = datasets.MNIST('', transform={prepare})[0]"
    real = eval(prepare, {"T": torchvision.transforms})(Image.new("L", (28, 28)))
    assert last(analyse(tmp_path, code), "x").shape == tuple(real.shape)


@pytest.mark.parametrize("name", ["resnet50", "vgg11", "densenet121", "mobilenet_v3_small", "vit_b_32", "googlenet"])
def test_the_table_of_heads_is_current(name):
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "vision_table.py"))
    assert HEADS.get(name) == script["head_of"](name)


@pytest.mark.parametrize("name", ["resnet18", "efficientnet_b0", "deit_tiny_distilled_patch16_224"])
def test_the_table_of_timms_heads_is_current(name):
    pytest.importorskip("timm")
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "timm_table.py"))
    assert from_timm.TIMM_HEADS.get(name) == script["head_of"](name)


@pytest.mark.parametrize(("options", "columns"), [("", 5), (", global_pool=''", None)])
def test_a_timm_models_scores_come_from_its_new_head(options, columns, tmp_path):
    code = (
        f"import timm, torch\nmodel = timm.create_model('resnet18.a1_in1k'{options})\n"
        "model.fc = torch.nn.Linear(512, 5)\nscores = model(torch.rand(8, 3, 64, 64))"
    )
    assert last(analyse(tmp_path, code), "scores").shape == (columns and (8, columns))


def test_the_layers_that_others_derive_from():
    layers = {name: getattr(torch.nn, name) for name in SIGNATURES}
    bases = {name for name, base in layers.items() if any(base in one.__mro__[1:] for one in layers.values())}
    assert bases == LAYERS_WITH_SUBCLASSES
