"""Reading a card.

A reading is the processor time of `CardReader.read` on a drawn pile of three, as the median of twenty piles. The
deck's cards differ only by a digit or an icon. A card that was never taught costs more, since its print is searched
for as well. With the recorded scenes, the 81 real SET cards are measured too.
"""

import itertools
import random
import statistics
import time

from companion.practice.piles import Face, photo
from tests.benchmarks.rows import Row
from tests.vision.cards.film import name, pile
from vision.cards.reader import CardReader
from vision.images import decode, load
from vision.resources import limit_resources

_SIGNS = [
    signs for count in (1, 2) for signs in itertools.permutations(("rotate", "ember", "cataclysm", "storm"), count)
]
_TITLES = ("Rotate", "Run", "Ember", "Climb", "Leap", "Dash")


def median_ms(reader, photos):
    times = []
    for each in photos:
        began = time.process_time()
        reader.read(each)
        times.append(1000 * (time.process_time() - began))
    return statistics.median(times)


def measure(options):
    limit_resources()
    deck = [Face(*face) for face in itertools.product(_TITLES, range(1, 10), _SIGNS)]
    random.Random(0).shuffle(deck)
    piles, strangers = (
        [pile(*random.Random(seed).sample(faces, 3), seed=seed) for seed in range(20)]
        for faces in (deck[:8], deck[-8:])
    )
    reader, last = CardReader(), None
    for count in (8, 80, 800)[: 2 + options.long]:
        for face in deck[len(reader.names) : count]:
            reader.teach(name(face), decode(photo(face)))
        ms = median_ms(reader, piles)
        if count == 80:
            yield Row("Reading a drawn card among 80 taught", "60 ms", f"{ms:.0f} ms", ms <= 60)
            yield Row("Finding that a card is none of 80 taught", "", f"{median_ms(reader, strangers):.0f} ms", None)
        if last:
            figure = f"{last:.0f} ms, then {ms:.0f} ms"
            yield Row(f"Reading a card among {count // 10}, then {count}", "At most ten times", figure, ms <= 10 * last)
        last = ms
    if options.footage and (scene := options.footage / "real-cards").is_dir():
        ms = median_ms(CardReader.from_scene(scene), map(load, sorted(scene.glob("frames/*.jpg"))[::3]))
        yield Row("Reading a real card among 81 taught", "60 ms", f"{ms:.0f} ms", ms <= 60)
