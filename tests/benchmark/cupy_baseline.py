"""CuPy's warm time from a NumPy array to its spectrum as a NumPy array: R2C, single precision, square.

usage: cupy_baseline.py SIDE RUNS        (prints the median in seconds)
"""
import statistics
import sys
import time

import cupy
import numpy as np


def median_seconds(side: int, runs: int) -> float:
    generator = np.random.default_rng(0)
    inputs = [generator.random((side, side), dtype=np.float32) for _ in range(4)]
    times = []
    for run in range(runs + len(inputs)):
        start = time.perf_counter()
        cupy.asnumpy(cupy.fft.rfft2(cupy.asarray(inputs[run % len(inputs)])))
        times.append(time.perf_counter() - start)
    return statistics.median(times[len(inputs):])


if __name__ == "__main__":
    print(median_seconds(int(sys.argv[1]), int(sys.argv[2])))
