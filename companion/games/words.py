"""Small pieces of English."""

from collections.abc import Sequence


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def sentence(words: str) -> str:
    return capital(words) + "." * (not words.endswith((".", "!", "?")))


def an(word: str) -> str:
    """As in "a red" and "an orange"."""
    return f"{'an' if word[:1].lower() in tuple('aeiou') else 'a'} {word}"


def listed(names: Sequence[str]) -> str:
    """As in "A, B and C"."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
