"""The kinds of array that ranking works on."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

# Single precision in practice, which numpy's annotations lose in arithmetic.
Scores = NDArray[np.floating[Any]]
Rows = NDArray[np.int64]
Mask = NDArray[np.bool_]


def best(scores: Scores, allowed: Mask, count: int) -> Rows:
    """The allowed places with the highest scores, best first."""
    places = allowed.nonzero()[0]
    values = scores[places]
    if len(places) > count:
        kept = (values >= np.partition(values, -count)[-count]).nonzero()[0]
        places, values = places[kept], values[kept]
    return places[(-values).argsort(kind="stable")[:count]]
