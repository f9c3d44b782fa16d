"""The kinds of array that ranking works on."""

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float32]
Rows = NDArray[np.int64]
Mask = NDArray[np.bool_]


def best(scores: Scores, allowed: Mask, count: int) -> Rows:
    """The allowed places with the highest scores, best first."""
    places = np.flatnonzero(allowed)
    if len(places) > count:
        places = np.sort(places[np.argpartition(scores[places], -count)[-count:]])
    return places[np.argsort(-scores[places], kind="stable")]
