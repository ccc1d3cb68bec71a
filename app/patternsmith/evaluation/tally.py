"""Counts of right and wrong, and the measures that follow from them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tally:
    """The measures are percentages."""

    right: int
    wrong: int
    wanted: int

    @property
    def precision(self) -> float:
        return 100 * self.right / max(self.right + self.wrong, 1)

    @property
    def recall(self) -> float:
        return 100 * self.right / max(self.wanted, 1)

    @property
    def f(self) -> float:
        return 200 * self.right / max(self.right + self.wrong + self.wanted, 1)

    def as_dict(self) -> dict[str, float]:
        return {"p": self.precision, "r": self.recall, "f": self.f, "n": self.wanted}
