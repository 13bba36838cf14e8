"""What happens on a practice table is a generator, which yields once for every frame."""

from collections.abc import Iterator

FRAMES_A_SECOND = 10
Frames = Iterator[None]
