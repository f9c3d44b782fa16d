"""Payment card numbers, known by issuer, length and check digit."""

import re
from collections.abc import Iterator

from .labels import Label, Span
from .words import OTHER_NUMBER

_GAP = r"[\s.,_/\-‐-―\u200b]"
_RUN = re.compile(rf"(?<![\da-z+])\d(?:{_GAP}{{0,3}}\d){{12,}}+")
# Inside a longer run of digits only a card's own groupings count, or any list of numbers would hold a card.
_GROUPED = re.compile(r"(?<!\d)(?<!\d\.)(?:\d{14,19}|\d{4}([ .-])(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{4,5}))(?!\d)")
_NOT_A_CARD = re.compile(r"\d+[.,]\d+|\d{1,3}(?:,\d{3})+(?:\.\d+)?|.*\d[/.-]\d\d?[/.-](?:19|20)\d\d\b.*", re.S)
_ISSUED = re.compile(
    r"4\d{15}(?:\d{3})?|(?:5[0-8]|2[2-7]|35|6\d|8[12])\d{14}|3[47]\d{13}|3(?:0[0-5]|[689]\d)\d{11}|(?:62|67)\d{15,17}"
)
_CODE_AFTER = re.compile(r"[\s,;|]{1,3}(?:exp\w{0,7}[.: ]{0,2})?[01]?\d ?[/|-] ?(?:20)?\d\d[\s,;|]{1,3}(\d{3,4})\b")
_DOUBLED = str.maketrans("0123456789", "0246813579")


def is_card(text: str) -> bool:
    digits = re.sub(r"\D", "", text)
    if not digits.isascii():
        digits = "".join(str(int(digit)) for digit in digits)
    if not _ISSUED.fullmatch(digits):
        return False
    return sum(map(int, digits[::-2] + digits[-2::-2].translate(_DOUBLED))) % 10 == 0


def _places(text: str, run: re.Match[str]) -> Iterator[tuple[int, int]]:
    if len(run[0]) < 80 and is_card(run[0]) and not _NOT_A_CARD.fullmatch(run[0]):
        yield run.span()
        return
    # A number just before a card shifts its groups, so the run's end is tried too.
    last = _GROUPED.fullmatch(text, max(run.start(), run.end() - len("0000 0000 0000 0000")), run.end())
    for found in (*_GROUPED.finditer(text, *run.span()), last):
        if found and is_card(found[0]):
            yield found.span()


def cards(text: str) -> Iterator[Span]:
    for run in _RUN.finditer(text):
        if OTHER_NUMBER.search(text, max(0, run.start() - 30), run.start()):
            continue
        for start, end in _places(text, run):
            yield start, end, Label.CARD
            if code := _CODE_AFTER.match(text, end):
                yield *code.span(1), Label.SECURITY_CODE
