"""What a search's text may mean, and how well a record answers it."""

import re
from collections.abc import Collection, Sequence

from rapidfuzz.distance import OSA

from ...model.finding import Match, Piece, Probe, Reading
from ...model.records import Record
from ...model.terms import MAX_TERM_LENGTH, PHONE_ENDING, Facet, Term, code, email_code, phone_code, terms_of, words
from ...resolution.comparisons.nicknames import nicknames

# Lucene takes 1,024 clauses, and spells each tolerant one out in up to 50.
MAX_PIECES = 6
_SHORTEST_ENDING = 4

_PHONE = r"[+(]*\d[\d\s()./-]*\d(?:\s*(?:ext\.?|x|#)\s*\d+)?"
_TOKEN = re.compile(rf"{_PHONE}(?![^\s,;])|[^\s,;]+", re.IGNORECASE)


def _name(word: str) -> Piece:
    edits = 0 if len(word) < 3 else 1 if len(word) < 8 else 2
    variants = tuple(sorted({code(name) for name in nicknames().related.get(word, set[str]())} - {""}))
    return (
        *(Probe(facet, word, True, edits, variants) for facet in (Facet.GIVEN_NAME, Facet.FAMILY_NAME)),
        *([Probe(Facet.EMAIL, word, True)] if len(word) >= 3 else ()),
    )


def _value(text: str) -> Piece:
    """Text taken whole: an address, a number or an id."""
    whole = code(text)
    probes = [Probe(Facet.SOURCE_ID, whole), Probe(Facet.IDENTIFIER, whole, len(whole) >= 4, int(len(whole) >= 8))]
    if len(address := email_code(text)) >= 3:
        probes.append(Probe(Facet.EMAIL, address, True, 2 if "@" in text and len(address) >= 10 else 0))
    if re.fullmatch(_PHONE, text, re.IGNORECASE) and len(digits := phone_code(text)) >= _SHORTEST_ENDING:
        probes.append(Probe(Facet.PHONE, digits, True, int(len(digits) >= PHONE_ENDING)))
    return tuple(probes)


def readings_of(text: str, facets: Collection[Facet]) -> list[Reading]:
    """The text as one value, and as several, such as two names and a phone number."""
    pieces: list[Piece] = []
    for token in filter(code, _TOKEN.findall(text)):
        if "@" in token or any(map(str.isdigit, token)):
            pieces.append(_value(token))
        else:
            pieces += (_name(word[:MAX_TERM_LENGTH]) for word in words(token))
    if not pieces:
        return []
    run_together = (Probe(facet, code(text)) for facet in (Facet.GIVEN_NAME, Facet.FAMILY_NAME))
    readings = [((*_value(text), *run_together),), *([tuple(pieces)] if len(pieces) <= MAX_PIECES else ())]
    allowed = (tuple(tuple(each for each in piece if each.facet in facets) for piece in one) for one in readings)
    return [reading for reading in allowed if all(reading)]


def _likeness(probe: Probe, term: Term) -> float:
    sought, held = probe.text, term.text
    if probe.facet is Facet.PHONE and min(len(sought), len(held)) >= PHONE_ENDING:
        # Either side may lack the country code.
        sought, held = sought[: len(held)], held[: len(sought)]
    if sought == held:
        return 1.0
    if held in probe.variants:
        return 0.8
    begun = 0.5 + 0.4 * len(sought) / len(held) if probe.prefix and held.startswith(sought) else 0.0
    if probe.edits and (edits := OSA.distance(sought, held, score_cutoff=probe.edits)) <= probe.edits:
        return max(begun, 0.85 * (1 - edits / max(len(sought), len(held))))
    return begun


def judge(readings: Sequence[Reading], record: Record) -> tuple[float, tuple[Match, ...]]:
    """The best reading's score, from 0 to 1, and the values that it found."""
    terms: dict[Facet, list[Term]] = {}
    for term in terms_of(record):
        terms.setdefault(term.facet, []).append(term)
    best: tuple[float, tuple[Match, ...]] = 0.0, ()
    for reading in readings:
        found = [
            max(((_likeness(p, term), term) for p in piece for term in terms.get(p.facet, ())), default=None)
            for piece in reading
        ]
        if len(met := [each for each in found if each and each[0]]) < len(reading):
            continue
        if (score := sum(likeness for likeness, _ in met) / len(met)) > best[0]:
            best = score, tuple(dict.fromkeys(Match(record.id, term.field, term.value) for _, term in met))
    return best
