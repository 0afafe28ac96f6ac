"""A pretrained network as five blocks: a frozen trunk, and a top that can be fine-tuned."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from itertools import pairwise
from typing import Any

import numpy as np
import timm
import torch
from PIL import Image
from torch import nn

from extraction.errors import TablegoldError
from extraction.features.table.groups import Array
from extraction.genuine.visual.cache import Arrays, cached, digest

WEIGHTS = {"resnet50": "resnet50.a1_in1k", "vgg16": "vgg16.tv_in1k"}
BLOCKS = 5
BATCH = 32
LEARNING_RATE = 1e-4
IMAGENET_MEAN, IMAGENET_SPREAD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


@dataclass(frozen=True)
class Network:
    name: str
    size: int
    """Screenshots are squeezed into a square with so many pixels a side."""
    tuned_blocks: int

    def levels(self, images: Sequence[bytes], tuned: Arrays | None = None) -> list[Array]:
        """The average-pooled output of each block, each of shape (images, channels)."""
        top = self._top(tuned)
        version = digest(*(array.tobytes() for array in (tuned or {}).values()))

        def compute(part: Sequence[bytes]) -> list[Arrays]:
            trunks = self._trunk(part)
            with torch.inference_mode():
                levels = _run(top, _tensor([trunk.pop("output") for trunk in trunks]))[1]
            for block, level in enumerate(levels, BLOCKS - self.tuned_blocks):
                for trunk, pooled in zip(trunks, level.cpu().numpy(), strict=True):
                    trunk[str(block)] = pooled
            return trunks

        found: list[Arrays] = []
        for part in _batches(images):
            keys = [digest(self, version, image) for image in part]
            found += cached(keys, lambda places, part=part: compute([part[p] for p in places]))  # type: ignore[misc]
        return [np.array([levels[str(block)] for levels in found]) for block in range(BLOCKS)]

    def tune(self, images: Sequence[bytes], genuine: Array, *, epochs: int, seed: int) -> Arrays:
        """The weights of the top blocks, after training under one dense output unit."""
        key = digest(self, epochs, seed, genuine.tobytes(), *images)
        return cached([key], lambda _: [self._train(images, genuine, epochs, seed)])[0]

    def _train(self, images: Sequence[bytes], genuine: Array, epochs: int, seed: int) -> Arrays:
        # Batch normalisation keeps ImageNet's statistics, as the batches are small.
        top = copy.deepcopy(self._top(None)).requires_grad_()
        head = nn.Linear(self.levels(images[:1])[-1].shape[1], 1, device=_device())
        nn.init.zeros_(head.weight)
        nn.init.zeros_(head.bias)
        groups = [{"params": top.parameters()}, {"params": head.parameters(), "lr": 1e-3}]
        optimiser = torch.optim.Adam(groups, LEARNING_RATE, fused=True)

        random = np.random.default_rng(seed)
        batches = [b for _ in range(epochs) for b in _batches(random.permutation(len(images)))]
        schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, len(batches))
        for batch in batches:
            inputs = _tensor([trunk["output"] for trunk in self._trunk([images[p] for p in batch])])
            logits = head(_run(top, inputs)[1][-1])[:, 0]
            targets = torch.tensor(genuine[batch], dtype=torch.float32, device=_device())
            optimiser.zero_grad()
            nn.functional.binary_cross_entropy_with_logits(logits, targets).backward()
            optimiser.step()
            schedule.step()
        return {name: value.detach().half().cpu().numpy() for name, value in top.named_parameters()}

    def _top(self, tuned: Arrays | None) -> Any:
        top = nn.Sequential(*_blocks(self.name)[BLOCKS - self.tuned_blocks :])
        if tuned:
            top = copy.deepcopy(top)
            top.load_state_dict({name: torch.tensor(a) for name, a in tuned.items()}, strict=False)
        return top

    def _trunk(self, images: Sequence[bytes]) -> list[Arrays]:
        """For each image of one batch, the frozen blocks' pooled levels and their last output."""

        def compute(places: list[int]) -> list[Arrays]:
            frozen = _blocks(self.name)[: BLOCKS - self.tuned_blocks]
            with torch.inference_mode():
                output, levels = _run(frozen, _tensor([self._pixels(images[p]) for p in places]))
            named = {"output": output.half()} | {str(n): level for n, level in enumerate(levels)}
            arrays = {name: tensor.cpu().numpy() for name, tensor in named.items()}
            return [{name: array[n] for name, array in arrays.items()} for n in range(len(places))]

        return cached([digest(self, image) for image in images], compute)

    def _pixels(self, image: bytes) -> Array:
        """Shape (3, size, size). A table with no picture is blank."""
        picture = Image.open(BytesIO(image)) if image else Image.new("RGB", (1, 1), "white")
        square = picture.convert("RGB").resize((self.size, self.size), Image.Resampling.BILINEAR)
        scaled: Array = (np.asarray(square) / 255 - IMAGENET_MEAN) / IMAGENET_SPREAD
        return scaled.transpose(2, 0, 1)


@cache
def _blocks(name: str) -> list[Any]:
    try:
        model = timm.create_model(WEIGHTS[name], pretrained=True)
    except (OSError, RuntimeError) as error:
        raise TablegoldError(f"The weights timm/{WEIGHTS[name]} did not load: {error}") from error

    if name == "resnet50":
        stem = nn.Sequential(model.conv1, model.bn1, model.act1, model.maxpool)
        blocks = [stem, model.layer1, model.layer2, model.layer3, model.layer4]
    else:
        ends = [n + 1 for n, layer in enumerate(model.features) if isinstance(layer, nn.MaxPool2d)]
        blocks = [model.features[start:end] for start, end in pairwise([0, *ends])]
    placed = (block.to(_device(), memory_format=torch.channels_last) for block in blocks)
    return [block.eval().requires_grad_(False) for block in placed]


@cache
def _device() -> Any:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def _run(blocks: Any, batch: Any) -> tuple[Any, list[Any]]:
    # bfloat16 is several times faster where the hardware has it, and much slower where not.
    if _device().type == "cuda":
        halved = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        halved = _device().type == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16", False)

    levels = []
    with torch.autocast(_device().type, torch.bfloat16, enabled=halved):
        for block in blocks:
            batch = block(batch)
            levels.append(batch.mean(dim=(2, 3)).float())
    return batch, levels


def _tensor(arrays: Sequence[Array]) -> Any:
    batch = torch.from_numpy(np.array(arrays))
    return batch.float().to(_device(), memory_format=torch.channels_last)


def _batches(items: Any) -> list[Any]:
    return [items[start : start + BATCH] for start in range(0, len(items), BATCH)]
