"""What bears on a request for advice.

Such a request seldom shares a word with the preference that matters, and always with earlier requests. So what the
person said of themselves is ranked apart, by meaning alone.
"""

import numpy as np

from .arrays import Mask, Scores, best
from .ledger import Ledger
from .profile import Profile
from .transcript import Transcript

LEADERS = 3
SHORTLIST = 24
# The rest are in cosines.
LEAST = 0.08
# Said along with a request, so perhaps for that occasion only.
IN_PASSING = -0.1
# Worded like a preference, though no insight was drawn from it.
UNEXTRACTED = -0.1
# Whatever resembles everything that the person says also resembles most queries.
COMMONPLACE = 0.5


def leaders(
    transcript: Transcript, ledger: Ledger, profile: Profile, visible: Mask, cosines: Scores, vector: Scores
) -> list[tuple[int, float]]:
    """A few places in the ranking, from different messages, each with how near it is. The nearest comes first."""
    layout = transcript.layout
    unextracted = visible & layout.discloses
    unextracted[layout.places[profile.understood]] = False
    priors = np.concatenate((np.full(layout.size, UNEXTRACTED), IN_PASSING * profile.in_passing), dtype=np.float32)
    nearness = cosines + priors
    places = best(nearness, np.concatenate((unextracted, profile.lasting)) & (nearness > LEAST), SHORTLIST)

    indexes = places[places >= layout.size] - layout.size
    places = np.concatenate((places[places < layout.size], indexes + layout.size))
    sources = np.concatenate((layout.rows[places[: len(places) - len(indexes)]], profile.sources[indexes]))
    distinctive = vector - COMMONPLACE * transcript.vectors.mean(len(vector))
    nearness = transcript.vectors.products(distinctive, sources)
    own = nearness[len(places) - len(indexes) :]
    np.maximum(own, ledger.vectors.products(distinctive, profile.rows[indexes]), out=own)
    nearness += priors[places]

    found: dict[int, tuple[int, float]] = {}
    for at in np.argsort(-nearness, kind="stable").tolist():
        place, source = places.item(at), sources.item(at)
        found.setdefault(source if source >= 0 else -place, (place, nearness.item(at)))
    return [*found.values()][:LEADERS]
