"""What a user would write instead of `fft-inspector export`, and what that is timed against.

usage: baseline.py INPUT.npy FIGURE.png

Transforms a real 2-D array in single and in double precision on all cores, and draws the magnitude and phase of both
and of their difference in 1600 x 1000 pixels. It diagnoses nothing.
"""
import sys

import matplotlib
import numpy as np
import scipy.fft

matplotlib.use("Agg")
import matplotlib.pyplot as plt  # noqa: E402


def draw(input_path: str, figure_path: str) -> None:
    x = np.load(input_path)
    a = scipy.fft.rfft2(x.astype(np.float32, copy=False), workers=-1)
    b = scipy.fft.rfft2(x.astype(np.float64), workers=-1)
    print("relative L2 error", np.linalg.norm(a - b) / np.linalg.norm(b))
    figure, axes = plt.subplots(2, 3, figsize=(16, 10), dpi=100)
    for column, (z, phase) in enumerate([(a, np.angle(a)), (b, np.angle(b)), (a - b, np.angle(a * b.conj()))]):
        figure.colorbar(axes[0, column].imshow(20 * np.log10(abs(z) + 1e-30), aspect="auto", interpolation="nearest"))
        figure.colorbar(axes[1, column].imshow(phase, aspect="auto", interpolation="nearest", cmap="twilight"))
    figure.savefig(figure_path)


if __name__ == "__main__":
    draw(sys.argv[1], sys.argv[2])
