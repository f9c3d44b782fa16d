"""A secret with nothing to name it, given in answer to a request for one."""

import re
from collections.abc import Iterator

from . import words
from .labels import BLANK, Label, Span
from .passwords import is_code_like, is_remark
from .stated import DIGITS, ENDS

_SECRET = "|".join(
    (words.PASSWORD, words.PIN, words.CODE, words.SECURITY_CODE, words.GOVERNMENT_ID, r"api key|(?:access|api) token")
)
_ASKING = (
    r"what(?:['’]s| is| was| are)|enter|type|provide|tell|give|send|share|read|confirm|verify|repeat|reply with|paste"
    r"|(?:i|we)(?:['’]ll)? (?:\w+ )?need|(?:may|can|could) (?:i|we) (?:have|get)|choose|sent|texted|e-?mailed"
    r"|qual ?['’]? ?è|(?:inseri|digit|forni|indic|comunic|conferm|scriv|legg|ripet|invia|manda)\w{1,6}"
    r"|dirmi|dimmi|dica|darmi|dammi|mi serve"
)
_BETWEEN = (
    r"(?: (?:me|us|you|back|out|in|the|your|an?|that|new|current|old|account|card|\w+[ -]digits?|digits|last|four|of"
    r"|il|la|un|tuo|tua|suo|sua|nuov[ao]|numero|di|del)){0,7}"
)
_REQUEST = re.compile(
    rf"(?:\b(?:{_ASKING}){_BETWEEN}|(?:^|[.?!] )(?:and )?(?:your|the)(?=[^.?!]{{1,40}}\?)) "
    rf"(?:{_SECRET}|code(?! (?:for|of|snippet))|codice(?! (?:post|ordine|client|scont|prom|di|del|avv)))"
    r"(?![a-z]| (?:reset|link|manager|policy|hint|is|has|was))"
)
_DISCOURAGED = re.compile(r"(?:\bnever|\bnot|n['’]t|\bmai|\bnon)\b[^.?!,]*$")
_LEAD_IN = re.compile(
    r"\s*(?:(?:yes|yeah|sure|ok|okay|oh|um|sì|si|certo|ecco|eccolo|eccola|here you go|here it is|i think|try"
    r"|it['’]?s|it is|that['’]s|that is|it says|i got|should be|è)[\s,.:!]{1,4}){0,4}[\"'“‘`]?"
)
_ALONE = re.compile(r"""(\S{3,200}?)["'”’`]?[.,]?(?:,? (?:thanks|thank you|please|grazie|i think)[.!]?)?\s*""")
_NUMBER = re.compile(rf"(?<![\w$€£#+.:/-])(?<!\d )(?:\d{{3}}-\d\d-\d{{4}}|{DIGITS})(?! \d)")
_SPACED = re.compile(rf"\d(?:[ ,-]{{0,2}}\d){{2,11}}{ENDS}(?=[.!]?\s*$)")
_TOKEN = re.compile(r"(?<!\S)\S{4,200}?(?=[.,]?(?:\s|$))")
_LONGEST_ANSWER = 300


def asks_for_secret(text: str) -> bool:
    """Whether an agent's message asks for a password, a code or a government id."""
    # A request closes a message, so the end of a long one is enough.
    text = text[-2_000:].lower()
    return any(
        not _DISCOURAGED.search(text, max(0, found.start() - 40), found.start()) for found in _REQUEST.finditer(text)
    )


def answers(text: str) -> Iterator[Span]:
    start = lead_in.end() if (lead_in := _LEAD_IN.match(text)) else 0
    if alone := _ALONE.fullmatch(text, start):
        word = alone[1].rstrip("!?.")
        if BLANK not in word and any(map(str.isalnum, word)) and word not in words.REPLIES and not is_remark(word):
            yield *alone.span(1), Label.SECRET
    elif spaced := _SPACED.match(text, start):
        yield *spaced.span(), Label.SECRET
    else:
        mixed = (
            found
            for found in _TOKEN.finditer(text, 0, _LONGEST_ANSWER)
            if is_code_like(found[0])
            and re.search("[a-z]{2}", found[0])
            and not re.search(r"@.+\.|^\d+[ap]m", found[0])
        )
        for found in (*_NUMBER.finditer(text, 0, _LONGEST_ANSWER), *mixed):
            if not words.OTHER_NUMBER.search(text, max(0, found.start() - 30), found.start()):
                yield *found.span(), Label.SECRET
