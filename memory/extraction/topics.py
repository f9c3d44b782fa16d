"""A store's topics, widened by the packs' vocabularies so that "health" also means "diabetes"."""

from dataclasses import dataclass
from functools import lru_cache

from ..claims import stems
from .languages import languages

_LONGEST_PHRASE = 4


@dataclass(frozen=True, slots=True)
class Topics:
    phrases: frozenset[tuple[str, ...]]

    @staticmethod
    @lru_cache(maxsize=256)
    def of(names: tuple[str, ...]) -> "Topics":
        common = {word for language in languages() for word in language.common | language.generic}
        asked = {stem for name in names for stem in stems(name)}
        known = [(label.split(), words) for language in languages() for label, words in language.topics.items()]
        meant = {labels[0] for labels, _ in known if asked.intersection(stems(" ".join(labels)))}
        vocabulary = [word for labels, words in known if labels[0] in meant for word in words]
        # "Pets and gardening" is two topics; "credit score" is one.
        parts = [" ".join("," if word in common else word for word in name.casefold().split()) for name in names]
        own = [*names, *(part for text in parts for part in text.split(","))]
        return Topics(frozenset(tuple(stems(phrase))[:_LONGEST_PHRASE] for phrase in (*own, *vocabulary)) - {()})

    def cover(self, text: str) -> bool:
        if not self.phrases:
            return False
        words = stems(text)
        sizes = range(1, _LONGEST_PHRASE + 1)
        return any(tuple(words[at : at + size]) in self.phrases for at in range(len(words)) for size in sizes)
