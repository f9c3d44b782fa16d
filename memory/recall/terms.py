"""From text to the terms that it is found by."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import Any, cast

import Stemmer

# Thai, Lao, Myanmar, Khmer, kana, Han and Hangul: words have no spaces around them, or carry their particles.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0003134f"
_RUN = re.compile(f"[{_UNSPACED}]+")
_ACCENTS = re.compile("[\u0300-\u036f]")
# `\w` leaves out the vowel signs of Indic scripts, and the points of Hebrew and Arabic.
_LETTERS = r"[\w\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff]+"
_PART = re.compile(_LETTERS)
_WORD = re.compile(rf"{_LETTERS}(?:[-'./@]{_LETTERS})*(?:\+\+|#)?")
# Most of what stands between spaces: one plain word or number.
_SIMPLE = re.compile(r"([a-z0-9]+)(?:'(?:s|t|m|d|re|ve|ll))?[.,!?:;]*")
_CLITIC = re.compile(r"'(?:s|t|m|d|re|ve|ll)$")

# Forms that a stemmer cannot trace to their verb or singular.
_FORMS = """
become became, begin began begun, break broke broken, bring brought, build built, buy bought, catch caught,
child children kid kids, choose chose chosen, come came, draw drew drawn, drink drank, drive drove driven,
eat ate eaten, fall fell fallen, favorite favourite favourites fave fav, feel felt, find found, fly flew flown,
forget forgot forgotten, get got gotten, give gave given, go went gone goes, grow grew grown, hear heard, hold held,
keep kept, know knew known, leave left, lose lost, make made, meet met, pay paid, ride rode ridden, run ran,
say said, see saw seen, sell sold, send sent, sing sang sung, sleep slept, speak spoke spoken, spend spent,
steal stole stolen, swim swam, take took taken, teach taught, tell told, think thought, throw threw thrown,
wear wore worn, win won, write wrote written
"""
_IRREGULAR = {form: base for base, *forms in map(str.split, _FORMS.split(",")) for form in forms}


class Analyser:
    """Holds a stemmer, so each thread needs its own."""

    def __init__(self) -> None:
        # With its cache on, it would keep the words of deleted messages.
        self._stem: Callable[[str], str] = cast("Any", Stemmer).Stemmer("english", 0).stemWord

    def each(self, chunks: Sequence[str]) -> list[list[str]]:
        """For many short texts in lower case."""
        stem, base = self._stem, _IRREGULAR.get
        words = [simple and simple[1] for simple in map(_SIMPLE.fullmatch, chunks)]
        return [[stem(base(word, word))] if word else self(chunk) for word, chunk in zip(words, chunks, strict=True)]

    def __call__(self, text: str) -> list[str]:
        """Stems; of `ab-48213` the whole and its parts; of an unspaced script, its characters and their pairs."""
        found: list[str] = []
        if not text.isascii():
            text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.replace("’", "'")))
            text = unicodedata.normalize("NFC", text)
            for run in _RUN.findall(text):
                found += [*run, *(run[start : start + 2] for start in range(len(run) - 1))]
            text = _RUN.sub(" ", text)
        for word in _WORD.findall(text.casefold()):
            word = _CLITIC.sub("", word)
            parts: list[str] = _PART.findall(word)
            found += [self._stem(_IRREGULAR.get(part, part)) for part in parts]
            if parts != [word]:
                found.append(word)
        return found
