"""Sets a process up to spend as little as it can on pictures."""

import ctypes

import cv2
import numpy as np

_LARGEST_REUSED = 30 * 2**20  # bytes; glibc learns from blocks of up to 32 MiB
_M_ARENA_MAX = -8


def limit_resources() -> None:
    """Call once, in a process that reads frames."""
    # The pictures are too small to share out: a second thread mostly spins, and warms a Pi that has no fan.
    cv2.setNumThreads(1)
    # glibc hands each large array back to the kernel, and pays for its pages again on the next frame, until it has
    # seen a larger block freed. This one is never touched, so it costs no memory.
    np.empty(_LARGEST_REUSED, np.uint8)


def share_one_heap() -> None:
    """Call before starting threads. glibc would give them many heaps, each keeping the most that it ever needed."""
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(_M_ARENA_MAX, 1)


def release_memory() -> None:
    """Call after loading a table, which needs more than watching it does. Only glibc has to be asked."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
