"""Reads a plain instruction on what to remember, such as "Prioritise diet. Avoid age and income", as topics."""

import re

from ..model.base import MAX_ID_LENGTH

_AVOIDING = (
    r"avoid\w*|exclud\w+|ignor\w+|omit\w*|skip|never|do not|don['’]t|must not|should not|except|without|no|not|nothing"
    r"|evit\w+|esclud\w+|mai|non|tranne|senza"
)
_FAVOURING = r"prioriti[sz]\w+|focus\w*|(?:but|do|and)\s+(?:keep|remember|store|save)|but(?!\s+also)|privilegia\w*|ma"
# A clause starts with a sentence, or where the instruction turns.
_CLAUSE = re.compile(rf"[.;!\n]+(?:\s|$)|\n|\b(?=(?:{_AVOIDING}|{_FAVOURING})\b)")
_AVOIDS = re.compile(rf"^(?:{_AVOIDING})\b|\b(?:excluded|avoided|ignored|omitted|off.limits)\b")
# "Income must not be stored" names its topic before the turn.
_PASSIVE = re.compile(
    r"\b(?:(?:must|should|may|is|are)\s+(?:not|never)\s+(?:to\s+)?(?:be\s+)?"
    r"|(?:must|should)\s+be\s+(?=avoid|exclud|ignor|omit))\w+"
)
_SEPARATOR = re.compile(r"[,:/()]|\b(?:and|or|nor|such as|including|like|e|o|ad esempio|per esempio|come)\b")
_WORD = re.compile(r"[^\W_][\w'’-]*")
# The words of the instruction itself, which name no topic.
_FRAME = re.compile(
    rf"{_AVOIDING}|{_FAVOURING}|stor(?:e|ed|ing)|sav(?:e|ing)|keep(?:ing)?|remember\w*|record(?:ing)?|captur\w+|track"
    r"|collect\w*|retain\w*|includ\w+|extract\w*|mention\w*|only|always|please|also|any(?:thing)?|all|other|etc|do|be"
    r"|the|an?|of|on|to|about|regarding|related|their|users?(?:['’]s)?|customers?(?:['’]s)?|data|details?|info(?:rmation)?"
    r"|irrelevant|relevant|precise|exact|preferences?|must|should|is|are|memorizz\w+|salv\w+|ricord\w+|solo|dati"
    r"|informazioni|irrilevanti|precis[ao]|preferenz[ae]|di|su|il|lo|la|i|gli|le"
)
_SENSITIVE = re.compile(r"sensitive|sensibili")
# What "sensitive" means, beside any examples that are given.
SENSITIVE_TOPICS = ("health", "religion", "politics", "finance", "sexuality", "ethnicity", "criminal")


def topics_of(instruction: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The favoured topics, and the excluded ones."""
    favoured: list[str] = []
    excluded: list[str] = []
    text = _PASSIVE.sub("off-limits", instruction.casefold().replace("e.g.", ","))
    for clause in _CLAUSE.split(text):
        (excluded if _AVOIDS.search(clause) else favoured).extend(_named(clause.replace("off-limits", "")))
    return tuple(dict.fromkeys(favoured)), tuple(dict.fromkeys(excluded))


def _named(clause: str) -> list[str]:
    parts = ([word for word in _WORD.findall(part) if not _FRAME.fullmatch(word)] for part in _SEPARATOR.split(clause))
    topics = [" ".join(words)[:MAX_ID_LENGTH] for words in parts if words]
    examples = [topic for topic in topics if not _SENSITIVE.search(topic)]
    return examples if len(examples) == len(topics) else [*examples, *SENSITIVE_TOPICS]
