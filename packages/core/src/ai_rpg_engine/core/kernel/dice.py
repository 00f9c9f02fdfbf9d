"""Keyed dice: a roll is a keyed hash of what it is for, so no roll moves any other."""

from hashlib import blake2b

from .inputs import MAX_SEED, BadInput


class Dice:
    def __init__(self, seed: int) -> None:
        self.reseed(seed)

    def reseed(self, seed: int) -> None:
        if type(seed) is not int or not 0 <= seed <= MAX_SEED:
            raise BadInput(f"A seed is a whole number from 0 to 2**128 - 1, not {seed!r}.")
        self.seed = seed
        self._keyed = blake2b(key=seed.to_bytes(16), digest_size=8)

    def face(self, occasion: str) -> int:
        """64 fair bits."""
        hasher = self._keyed.copy()
        hasher.update(occasion.encode())
        return int.from_bytes(hasher.digest())


def seed_in_state(seed: int) -> int | str:
    """Digest 2 cannot hold a large number, so a large seed is written in hex."""
    return seed if seed < 2**31 else hex(seed)


def seed_from_state(written: int | str) -> int:
    return int(written, 16) if isinstance(written, str) else written
