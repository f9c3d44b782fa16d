"""Names, with titles and suffixes taken off."""

import re
from functools import lru_cache
from typing import NamedTuple

from .text import PLACEHOLDERS, from_lines, replace_words, to_ascii, to_lines, to_words

_TITLES = (
    "mr mrs ms miss mx dr prof professor sir dame rev revd reverend hon capt lt sgt herr frau mme mlle monsieur madame "
    "sra srta dott ing dipl phd esq dds mba obe mbe cbe"
)
_SUFFIXES = {"jr": "jr", "jnr": "jr", "junior": "jr", "ii": "jr", "2nd": "jr", "sr": "sr", "snr": "sr", "senior": "sr"}
_SUFFIXES.update({"1st": "sr", "iii": "iii", "3rd": "iii", "iv": "iv", "4th": "iv"})
_DROPPED: dict[str, str] = dict.fromkeys(_TITLES.split(), "")
_TITLES_OR_SURNAMES = frozenset({"herr", "frau", "dame", "hon", "ing", "dott", "mba", "obe"})
# Only after another word: Junior and Senior are names too.
_SUFFIX = re.compile(rf" ({'|'.join(_SUFFIXES)})(?=[ \n])")
_BEFORE_SURNAMES = "van von der den de del della di da dos das du la le al el bin ibn ter ten zu st mac mc"
_PARTICLES = frozenset(_BEFORE_SURNAMES.split())
_NO_NAMES = PLACEHOLDERS.union(
    ("anonymous", "anon", "guest", "customer", "visitor", "user", "fnu", "lnu", "nmn", "no name", "noname"),
    ("first name", "last name", "firstname", "lastname", "asdf", "guest user", "test test"),
)
# Scripts from Hebrew onwards, which lose vowels, tones or meaning in Latin letters.
_LOSSY = re.compile(r"[\u0590-\u1cff\u3040-\u9fff\uac00-\ud7af]+")
# Marks that Hebrew and Arabic may leave out, and Arabic letters that are typed for one another.
_OPTIONAL = str.maketrans("أإآةىیک", "اااهييك", "".join(map(chr, (*range(0x591, 0x5C8), 0x640, *range(0x64B, 0x653)))))
_TITLED: dict[str, str] = dict.fromkeys(("mr", "sir", "herr", "monsieur"), "m")
_TITLED.update(dict.fromkeys(("mrs", "ms", "miss", "dame", "frau", "mme", "mlle", "madame", "sra", "srta"), "f"))
_TITLE = re.compile(rf"\n(?:(?:dr|prof|rev) )?({'|'.join(_TITLED)})\b(?! (?:and |und |et )?(?:mrs?|frau|mme)\b)")
_HAN_OR_HANGUL = re.compile(r"[\u3400-\u9fff\uac00-\ud7af]{2,4}")
_SPELLINGS = [
    *[(" ", ""), ("sch", "sh"), ("ph", "f"), ("th", "t"), ("dt", "t"), ("ck", "k"), ("chr", "kr"), ("ce", "se")],
    *[("ci", "si"), ("cy", "si"), ("ch", "C"), ("c", "k"), ("q", "k"), ("x", "ks"), ("tz", "z"), ("z", "s")],
    *[("y", "i"), ("w", "v"), ("ae", "a"), ("oe", "o"), ("ue", "u"), ("ai", "ei"), ("ie\n", "i\n"), ("ei\n", "i\n")],
    *[("ah\n", "a\n"), ("C", "ch")],
]
_DOUBLED = re.compile(r"([a-z])(?=\1)")
_NO_VOWELS = str.maketrans("", "", "aeiouv")
_SOUNDS = str.maketrans("bdgjnv", "ptkkmf", "aeiouh")
_GENDERS: dict[str, str] = dict.fromkeys(
    ("m", "male", "man", "mannlich", "maennlich", "homme", "masculin", "masculino"), "m"
)
_GENDERS.update(
    dict.fromkeys(("f", "w", "female", "woman", "weiblich", "femme", "feminin", "femenino", "feminino"), "f")
)
_GENDERS.update(dict.fromkeys(("u", "0", "9", "other", "undisclosed", "prefer not to say"), ""))


def names(values: list[str]) -> list[str]:
    text = replace_words(to_words(to_lines(values)), _DROPPED)
    return from_lines(_SUFFIX.sub("", text), _NO_NAMES)


def surnames(values: list[str]) -> list[str]:
    """By itself, Herr or Dame is a surname."""
    found = names(values)
    for at in [at for at, name in enumerate(found) if not name]:
        found[at] = word if (word := _plain(values[at].strip())) in _TITLES_OR_SURNAMES else ""
    return found


def native_spellings(values: list[str]) -> list[str]:
    """Names in a script where different ones get the same Latin spelling, or nearly."""
    return ["" if value.isascii() else "".join(_LOSSY.findall(value)).translate(_OPTIONAL) for value in values]


def titled_genders(values: list[str]) -> list[str]:
    """What a leading Mr or Mrs says."""
    text = to_words(to_lines(values))
    if not _TITLE.search(text):
        return [""] * len(values)
    return [_TITLED[found[1]] if (found := _TITLE.match(f"\n{line}")) else "" for line in from_lines(text)]


def suffixes_within(values: list[str]) -> list[str]:
    text = to_words(to_lines(values)).replace(" i\n", " 1st\n")
    if not _SUFFIX.search(text):
        return [""] * len(values)
    return [_SUFFIXES[found[1]] if (found := _SUFFIX.search(f"{line}\n")) else "" for line in from_lines(text)]


def suffixes(values: list[str]) -> list[str]:
    """Only those that tell generations apart."""
    return suffixes_within([f"name {value}" for value in values])


def genders(values: list[str]) -> list[str]:
    return [_GENDERS.get(value, value) for value in from_lines(to_words(to_lines(values)), PLACEHOLDERS)]


def spellings(names: list[str]) -> list[str]:
    """Equal for Catherine and Katherine, or Müller and Mueller. Takes normalised names."""
    text = to_lines(names)
    for written, spoken in _SPELLINGS:
        text = text.replace(written, spoken)
    return from_lines(_DOUBLED.sub("", text))


def consonants(names: list[str]) -> list[str]:
    return from_lines(to_lines(spellings(names)).translate(_NO_VOWELS))


def sounds(names: list[str]) -> list[str]:
    """A coarse key: the first letter and the next three consonant sounds."""
    spelt = spellings(names)
    tails = from_lines(to_lines([name[1:] for name in spelt]).translate(_SOUNDS))
    return [name[:1] + tail[:3] for name, tail in zip(spelt, tails, strict=True)]


class NameParts(NamedTuple):
    first: str
    middle: str
    last: str
    suffix: str


@lru_cache(maxsize=65_536)
def _plain(word: str) -> str:
    return to_ascii(word).lower().replace(".", "")


def split_name(full_name: str) -> NameParts:
    """Splits "Dr Ana M. de Sousa Jr" or "de Sousa, Ana M.", keeping the source's spelling."""
    if not full_name.isascii() and _HAN_OR_HANGUL.fullmatch(name := full_name.strip()):
        cut = 2 if len(name) == 4 else 1
        return NameParts(name[cut:], "", name[:cut], "")
    suffix = ""
    clauses: list[list[str]] = []
    for clause in full_name.split(","):
        kept: list[str] = []
        for word in clause.split():
            plain = _plain(word)
            if plain in _SUFFIXES and (kept or clauses):
                suffix = suffix or word
            elif plain not in _DROPPED:
                kept.append(word)
        if kept:
            clauses.append(kept)
    if not clauses:
        return NameParts("", "", "", suffix)
    words = clauses[0]
    if len(clauses) > 1 and (len(words) == 1 or _plain(words[0]) in _PARTICLES or not suffix):
        return NameParts(clauses[1][0], " ".join(clauses[1][1:]), " ".join(words), suffix)
    cut = max(len(words) - 1, 1)
    while cut > 1 and _plain(words[cut - 1]) in _PARTICLES:
        cut -= 1
    return NameParts(words[0], " ".join(words[1:cut]), " ".join(words[cut:]), suffix)


def split_names(values: list[str]) -> list[NameParts]:
    return [split_name(value if name else "") for value, name in zip(values, names(values), strict=True)]
