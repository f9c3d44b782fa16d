"""The English and Italian words that ranking gives a meaning to."""

import re

from .terms import Analyser

_terms = Analyser()

COMMON = frozenset(
    _terms(
        """a about am an and any are as at be been being but by can could did do does done for from had has have having
        he her him his how i if in is it its kind likely me might my of on or our please she should so some that the
        their them there these they this those to type us was we were what when where which who whom whose why will
        with would you your
        al alla che chi con cosa da dei del della di e gli ha hai ho il io l la le lo mi mia mio per qual quale quando
        sono su ti tu un una uno"""
    )
)
SELF = _terms("i me my we our io mi mio mia")
DISPOSITIONS = _terms(
    """prefer preference love enjoy favorite fan dislike hate avoid aversion averse refuse against allergic allergy
    fear always never only not don cannot preferisco adoro amo odio evito sempre mai non"""
)
TIMES = _terms(
    """yesterday today tonight tomorrow ago last next recently since week weekend month year
    monday tuesday wednesday thursday friday saturday sunday ieri oggi domani scorso prossimo settimana mese anno"""
)
# A capital inside a sentence.
PROPER_NAME = re.compile(r" (?<=[a-z] )[A-Z][a-z]")

GREETING = re.compile(r"(?:Hi|Hello|Hey|Thanks|Thank you|Ciao|Grazie|Buongiorno),? ([A-Z][a-z]+)[!,.]")

# These read a query in lower case.
ASKS_WHEN = re.compile(r"^\W*(?:when|how long|quando)\b|\b(?:what|which) (?:date|day|week|month|year)\b")
ASKS_NAME = re.compile(r"\b(?:where|which|who|names?|called|city|cities|country|countries|quale|chi)\b")
ASKS_ADVICE = re.compile(
    r"\b(?:rec+om+end|suggest|advi[cs]e|propos|consigli|suggeri)\w*|\b(?:should|shall|could|can|might) (?:i|we)\b"
    r"|\b(?:i|we) (?:should|could|can|need|want|would like)\b|\b(?:i|we)['’]d (?:like|love)\b|\bhow (?:to|do i)\b"
    r"|\b(?:looking (?:for|to)|help me|interested in|considering|planning|thinking (?:of|about)|vorrei|cerco)\b"
    r"|\b(?:what|which)(?: are|['’]s| is| would be) (?:some|a good|a great|the best|the most|the top)\b"
    r"|\b(?:ideas?|options|tips)\b|^\W*(?:please )?"
    r"(?:(?:can|could) you )?(?:find|book|plan|get|order|pick|choose|create|make)\b(?: me| us| an?\b)",
)
ASKS_PAST = re.compile(r"^\W*(?:\w+ ){1,4}(?:did|was|were)\b|^\W*(?:did|was|were)\b")
ABOUT_AGENT = re.compile(r"\bdid you\b|\byou (?:said|told|gave|promised|recommended|suggested|mentioned)\b")
ABOUT_OWNER = re.compile(r"\b(?:i|my|the (?:user|customer|caller)|mi[ao])\b")

MONTHS = (
    "january jan gennaio",
    "february feb febbraio",
    "march mar marzo",
    "april apr aprile",
    "may maggio",
    "june jun giugno",
    "july jul luglio",
    "august aug agosto",
    "september sep sept settembre",
    "october oct ottobre",
    "november nov novembre",
    "december dec dicembre",
)
# From and to how many days ago.
RECENT = {
    "today": (0, 0),
    "oggi": (0, 0),
    "yesterday": (1, 1),
    "ieri": (1, 1),
    "last week": (13, 3),
    "settimana scorsa": (13, 3),
    "last month": (55, 15),
    "mese scorso": (55, 15),
}
