"""Draw a seeded train, dev and test split that keeps each patient's records together."""

import hashlib
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from cner_model.text import CnerError, Fragments, Split


class SplitMember(NamedTuple):
    """What the draw needs to know about a record."""

    name: str
    patient: str
    split: Split | None
    dev_ranges: Fragments = ()
    """The sentences that the project drew for dev, if this is a long record without a patient."""

    def has_text_in(self, split: Split | None) -> bool:
        """Return whether any of the record is in the split. None stands for any split."""
        return split in (None, self.split or "train") or (split == "dev" and bool(self.dev_ranges))


@dataclass(frozen=True, slots=True)
class SplitPlan:
    """The relative sizes of the splits, and the seed of the draw."""

    train: float
    dev: float
    test: float
    seed: int = 0

    def __post_init__(self) -> None:
        total = self.train + self.dev + self.test
        if min(self.train, self.dev, self.test) < 0 or not 0 < total < math.inf:
            raise _not_three_shares()

    @classmethod
    def parse(cls, shares: str, seed: int) -> "SplitPlan":
        try:
            train, dev, test = map(float, re.split("[,/:，]", shares))
        except ValueError:
            raise _not_three_shares() from None
        return cls(train, dev, test, seed)


def draw_split(members: Iterable[SplitMember], plan: SplitPlan) -> dict[str, Split]:
    """Return each record's split, by name.

    A record that is already in dev or test stays there, and its patient's other records join it.
    """
    groups = defaultdict(list)
    for member in members:
        groups[f"patient {member.patient}" if member.patient else f"record {member.name}"].append(
            member
        )
    shares: dict[Split, float] = {"train": plan.train, "dev": plan.dev, "test": plan.test}
    open_splits = [split for split, share in shares.items() if share]
    sizes: Counter[Split] = Counter()
    drawn = {}

    def draw_order(key: str) -> tuple[bool, bytes]:
        return _held_out(groups[key]) is None, hashlib.sha256(
            f"{plan.seed} {key}".encode()
        ).digest()

    for key in sorted(groups, key=draw_order):
        group = groups[key]
        split = _held_out(group) or min(
            open_splits, key=lambda one: (sizes[one] + len(group) / 2) / shares[one]
        )
        sizes[split] += len(group)
        drawn.update({member.name: split for member in group})
    return drawn


def _held_out(group: list[SplitMember]) -> Split | None:
    splits = {member.split for member in group}
    return "test" if "test" in splits else "dev" if "dev" in splits else None


def _not_three_shares() -> CnerError:
    return CnerError("Give three shares for train, dev and test, such as 80,10,10.")
