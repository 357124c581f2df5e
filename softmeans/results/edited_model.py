"""A model whose clusters the user has merged or split."""

from dataclasses import dataclass

import numpy as np

from algorithms import nearest_center
from softmeans.results.methods import Model
from softmeans.tables import Prepared


@dataclass(frozen=True)
class Edited:
    base: Model
    numbers: np.ndarray  # what each of the base's clusters is now called; then a second half's
    cut: int | None = None  # the base's cluster that is split
    halves: np.ndarray | None = None  # (2, d): its rows go to the nearer of these

    def memberships(self, rows: Prepared) -> np.ndarray:
        before = self.base.memberships(rows)
        if self.halves is not None:
            moved = before[:, self.cut] * nearest_center(rows.X, self.halves)
            before = np.column_stack([before, moved])
            before[:, self.cut] -= moved
        shares = before @ np.eye(self.numbers.max() + 1)[self.numbers]
        # A merger takes no row from a third cluster: where their sum would win it, the two tie.
        own, winners = self.numbers[before.argmax(axis=1)], shares.argmax(axis=1)
        lost = np.flatnonzero((winners != own) & before.any(axis=1))
        level = (shares[lost, own[lost]] + shares[lost, winners[lost]]) / 2
        shares[lost, winners[lost]], shares[lost, own[lost]] = level, np.nextafter(level, 1)
        return shares


def unedited(model: Model) -> Model:
    return unedited(model.base) if isinstance(model, Edited) else model
