"""The pictures of the page that explains a clusterer."""

from base64 import b64encode
from io import BytesIO
from typing import Any, Final

import numpy as np

from extraction.roles.clusterer import Explanation
from extraction.roles.estimator import Flags
from extraction.roles.sampling.problem import Ising

MOST_ROWS: Final = 24
MOST_COLUMNS: Final = 16
# Teal and magenta, as amber and blue mean label and value. Both show on light and on dark.
_NEGATIVE: Final = (13, 148, 136)
_POSITIVE: Final = (200, 50, 150)


def matrix_picture(problem: Ising) -> str:
    """A data address of a PNG with a pixel for each pair of spins; stronger is more opaque."""
    from PIL import Image

    matrix = problem.matrix()
    pixels = np.empty((*matrix.shape, 4), np.uint8)
    pixels[..., :3] = np.where(matrix[..., None] < 0, _NEGATIVE, _POSITIVE)
    pixels[..., 3] = 255 * np.sqrt(np.abs(matrix) / (np.abs(matrix).max() or 1))
    picture = BytesIO()
    Image.fromarray(pixels).save(picture, "PNG", compress_level=1)
    return f"data:image/png;base64,{b64encode(picture.getvalue()).decode()}"


def cluster_rows(explanation: Explanation, clusters: Flags) -> list[list[dict[str, Any]]]:
    """The first slots of the outline, each with its text, its spin and its cluster."""
    steps = explanation.steps
    height, width = steps.outline.shape
    return [
        [
            {
                "text": steps.outline.texts[row * width + column],
                "spin": int(explanation.spin_of[row, column]) + 1,
                "cluster": "a" if clusters[row, column] else "b",
                "moved": clusters[row, column] != steps.raw[row, column],
            }
            for column in range(min(width, MOST_COLUMNS))
        ]
        for row in range(min(height, MOST_ROWS))
    ]
