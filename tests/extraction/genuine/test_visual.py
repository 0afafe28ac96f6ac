from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from extraction.errors import TablegoldError
from extraction.genuine import methods
from tests.extraction.genuine.samples import labelled

needs_torch = pytest.mark.skipif(bool(methods.missing_for_pixels()), reason="needs PyTorch")
pytestmark = pytest.mark.usefixtures("visual_cache")


def png(picture):
    buffer = BytesIO()
    picture.convert("RGB").save(buffer, "PNG")
    return buffer.getvalue()


IMAGES = [png(Image.radial_gradient("L")), png(Image.linear_gradient("L"))]


def test_without_pytorch_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setattr(methods, "find_spec", lambda name: None)

    with pytest.raises(TablegoldError, match=r"pip install \"\.\[visual\]\""):
        methods.make_estimator("vgg16-frozen-top-alone").fit(*labelled(2))


@needs_torch
@pytest.mark.parametrize("name", ["resnet50", "vgg16"])
def test_the_top_level_is_what_the_whole_network_pools(name):
    import timm
    import torch

    from extraction.genuine.visual.network import WEIGHTS, Network

    network = Network(name, 64, 1)
    pixels = torch.tensor(np.array([network._pixels(image) for image in IMAGES])).float()
    with torch.no_grad():
        whole = timm.create_model(WEIGHTS[name], pretrained=True).eval().forward_features(pixels)

    levels = network.levels(IMAGES)

    assert len(levels) == 5
    assert np.corrcoef(levels[-1].ravel(), whole.mean(dim=(2, 3)).ravel())[0, 1] > 0.98


@needs_torch
@pytest.mark.parametrize("blocks", [1, 5])
def test_tuning_changes_the_chosen_blocks_and_leaves_the_frozen_network_alone(blocks):
    from extraction.genuine.visual.network import Network

    network = Network("resnet50", 32, blocks)
    weights = network.tune(IMAGES, np.array([True, False]), epochs=3, seed=0)

    pairs = zip(network.levels(IMAGES), network.levels(IMAGES, weights), strict=True)

    assert [not np.array_equal(*pair) for pair in pairs] == [False] * (5 - blocks) + [True] * blocks


@needs_torch
def test_an_image_goes_through_the_network_once(monkeypatch):
    from extraction.genuine.visual import network

    first = network.Network("resnet50", 48, 1).levels(IMAGES)
    monkeypatch.setattr(network, "_run", None)

    again = network.Network("resnet50", 48, 1).levels(IMAGES[::-1])

    assert np.array_equal(again[-1][::-1], first[-1])
