"""The fourteen models for a mixture's covariances (Celeux and Govaert, 1995).

Σⱼ = λⱼ·Dⱼ·Aⱼ·Dⱼᵀ has a volume λ, a shape A and an orientation D. Each of the three is Equal for all
components, Varying, or the Identity, and a model is named by those letters.
"""

from typing import NamedTuple

MOST_CORRELATED_COLUMNS = 100
FREEDOM = {"I": 0, "E": 1, "V": 2}


class CovarianceModel(NamedTuple):
    volume: str
    shape: str
    orientation: str

    @property
    def code(self) -> str:
        return "".join(self)

    @property
    def pooled(self) -> bool:
        """All components have the same covariance."""
        return "V" not in self

    @property
    def diagonal(self) -> bool:
        """Its axes are the columns."""
        return self.orientation == "I"

    @property
    def isotropic(self) -> bool:
        """It has the same variance along every axis."""
        return self.shape == "I"

    @property
    def freedom(self) -> int:
        """More than that of any model nested in it."""
        return sum(FREEDOM[letter] for letter in self)

    def contains(self, other: "CovarianceModel") -> bool:
        """Whether every mixture that `other` allows is allowed here too."""
        return all(FREEDOM[own] >= FREEDOM[its] for own, its in zip(self, other, strict=True))

    def reduced(self, d: int) -> "CovarianceModel":
        """The simplest that is the same in d columns: one has no shape, and none has no volume."""
        return self if d > 1 else CovarianceModel(self.volume if d else "E", "I", "I")

    def n_parameters(self, k: int, d: int) -> int:
        """Free parameters of the whole mixture: covariances, means and weights."""
        copies = {"I": 0, "E": 1, "V": k}
        shapes, turns = copies[self.shape] * (d - 1), copies[self.orientation] * d * (d - 1) // 2
        return copies[self.volume] + shapes + turns + k * d + k - 1

    def suits(self, n: int, d: int) -> bool:
        """A d × d covariance needs more rows than columns, and is slow in a very wide table."""
        return self.diagonal or (d < n and d <= MOST_CORRELATED_COLUMNS)

    def fewest_rows(self, d: int) -> float:
        """What a component needs: half as many again as would just make it non-singular."""
        if self.pooled:
            return 1
        can_turn_flat = not self.diagonal and "V" in (self.shape, self.orientation)
        return 1.5 * (d + 1 if can_turn_flat else 2)


MODEL_CODES = (
    *("EII", "VII", "EEI", "VEI", "EVI", "VVI"),
    *("EEE", "VEE", "EVE", "VVE", "EEV", "VEV", "EVV", "VVV"),
)
_NAMED = {"shared": "EII", "spherical": "VII", "diag": "VVI", "tied": "EEE", "full": "VVV"}
COVARIANCES = tuple(_NAMED)
COVARIANCE_MODELS = {
    name: CovarianceModel(*_NAMED.get(name, name)) for name in (*COVARIANCES, *MODEL_CODES)
}


def usual_name(code: str) -> str:
    """A word for the five models that have one, and otherwise the code."""
    return next((name for name, named in _NAMED.items() if named == code), code)
