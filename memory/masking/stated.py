"""Secrets that the sentence names: "my PIN is 4821", "password: hunter2"."""

import re

from . import words
from .labels import Label
from .shapes import Shape

# "for my card ending 4242", "you sent me". It stops where another clause begins.
_WHICH = (
    r"(?: (?:for|of|on|to|from|in|at|that|which|you|i|we|they|sent|received|shown|per|di|del\w{0,2}|sul\w{0,2}|che"
    r"|ricevuto|arrivato)(?:['’]ve)?(?: (?!(?:and|but|because|so|since|if|when|e|ma|perché|order|ordine|zip|phone)\b)"
    r"[\w'’@.-]{1,40}+(?<!\.)){0,7}?)?"
)
_IS = r"(?:(?: (?:is|was|are|should be|will be|would be|reads|says|è|é|e'|era|sarà)|['’]s)(?: now| still| ora)?\b'?)"
_SIGN = r"""(?:\\?["']?[ \t*]{0,3}(?:=>|#:|[:=#>]| [-–—] ))"""
_IT_IS = r"(?:[,?.]? (?:it['’]?s|it is|è))"
SAID = rf"(?:{_WHICH}(?:{_IS}{_SIGN}?|{_SIGN})|{_IT_IS})"
_LINK = rf"""(?:{SAID}| (?:to|as|in|a|con|from)\b|,)?[\s*(]{{0,4}}\\?["'“‘`]?"""

# Not the start of an amount, a date, a time or a count.
ENDS = (
    r"(?![\w%€$£]|[.,:/-]\d| ?(?:digits?|char|times|days|years|hours|minutes|seconds|euros?|dollars|pounds|usd|eur|gbp"
    r"|points|lines|cifre|caratteri|volte|giorni|[€$£]))"
)
DIGITS = rf"(?:\d{{4,10}}|\d{{3,4}}[ -]\d{{3,4}}|\d\d(?:[ -]\d\d){{1,3}}(?![ -]\d)|\d(?:[ -]\d){{3,7}}){ENDS}"
_DIGIT_NAMES = "zero|oh|one|two|three|four|five|six|seven|eight|nine|uno|due|tre|quattro|cinque|sei|sette|otto|nove"
_SPELT = rf"(?:(?:{_DIGIT_NAMES})\b[ ,-]{{0,2}}){{3,10}}(?<![ ,-])"
_MIXED = (
    r"(?=[a-z-]{0,11}\d)(?=[\d-]{0,11}[a-z])(?!\d+-?(?:digit|char|st|nd|rd|th|[ap]m))"
    rf"[a-z\d][a-z\d-]{{4,22}}[a-z\d]{ENDS}"
)
_CODE = rf"{DIGITS}|{_SPELT}|{_MIXED}"
_NUMBER = r"(?:[a-z]{1,2} )?(?=[a-z-]{0,8}\d)[a-z\d]{1,20}+(?:[ .-]\d[a-z\d]{0,11}+){0,5}(?: [a-d]$)?(?![\w/])"
_DATE = re.compile(r"(?:[a-z]{2} )?(?:\d{4}-\d\d-\d\d|\d\d?[.-]\d\d?[.-]\d{2,4}|(?:19|20)\d\d)")
_YEAR = re.compile(r"\b(?:in|from) (?:19|20)\d\d$")


def _named(label: Label, name: str, value: str, digits: int = 0) -> Shape:
    def check(found: re.Match[str]) -> bool:
        if digits:
            return sum(map(str.isdigit, found["it"])) >= digits and not _DATE.fullmatch(found["it"])
        return not _YEAR.search(found[0])

    return Shape(label, re.compile(rf"(?<![a-z]){name}(?![a-z]){_LINK}(?P<it>{value})"), check)


PIN = _named(Label.PIN, words.PIN, _CODE)
CODE = _named(Label.CODE, words.CODE, rf"(?:g-)?(?:{_CODE})")
SECURITY_CODE = _named(Label.SECURITY_CODE, words.SECURITY_CODE, rf"{_CODE}|\d(?: ?\d){{2}}{ENDS}")
GOVERNMENT_ID = _named(Label.GOVERNMENT_ID, words.GOVERNMENT_ID, _NUMBER, digits=5)
BANK_ACCOUNT = _named(Label.BANK_ACCOUNT, words.BANK_ACCOUNT, r"\d{2,20}+(?:[ -]\d{2,12}+){0,5}", digits=6)
# A mistyped card number fails its check digit, and is still nearly all of the card.
CARD = _named(Label.CARD, rf"(?<!gift )(?<!loyalty )(?<!library ){words.CARD}", r"\d(?:[ -]?\d){12,18}(?!\d)")
CREDENTIAL = Shape(
    Label.CREDENTIAL,
    re.compile(
        rf"(?<!page)(?<!page_){words.CREDENTIAL}(?![a-z]){_LINK}"
        rf"(?P<it>(?=[a-z_.+/~-]{{0,40}}\d)[\w.+/~=-]{{11,}}[\w=])"
    ),
)
# "The code" alone may be any code, so only a number that looks like a one-time code is taken.
PLAIN_CODE = Shape(
    Label.CODE,
    re.compile(
        r"(?:(?:^|\b(?:the|my|your|this|il|mio|tuo|ecco) |\b(?=confirmation code (?:you|i) (?:\w+ )?(?:text|rec)))"
        r"(?:confirmation (?=code (?:you|i) ))?(?:code|codice))(?! (?:for|of|on|per|di|del\w*) (?!verif))"
        rf"{_LINK}(?P<it>(?:\d{{4}}|\d{{6,8}}|\d{{3}}[ -]\d{{3}}|\d(?: \d){{3,7}})(?! \d){ENDS})"
    ),
)
NAMED_AFTER = Shape(
    Label.SECRET,
    re.compile(
        rf"(?<!\S)(?P<it>\d{{3}} \d{{3}}|(?=[^\s\d]{{0,30}}\d)[^\s\x00]{{3,64}}+) (?:is|as|è|come) "
        r"(?:my|your|the|il|la) "
        rf"(?:\w{{1,20}} ){{0,2}}?(?:{words.PASSWORD}|{words.PIN}|{words.CODE}|{words.SECURITY_CODE})"
        r"(?=$|[^\w ]| (?:for|to|and|per|e)\b)"
    ),
)
