"""Says why an FFT result is wrong, and tests FFT routines.

The work is done by the program fft-inspector, which is found on PATH or through FFT_INSPECTOR. Its options are
keywords here: like="numpy.rfft2", shape=(6, 10), axes=(0, 1), in_place=True, tolerance=1e-4.
"""
from ._api import assert_fft, diagnose, show, verify
from ._program import InspectorError
from ._report import Report

__all__ = ["InspectorError", "Report", "assert_fft", "diagnose", "show", "verify"]
