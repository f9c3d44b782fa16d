"""E-mail addresses and phone numbers."""

import re
import string
from functools import cache

from .text import from_lines, to_ascii, to_lines

_BRACKETED = re.compile(r"\n[^\n<]*<([^\n>]*)>[^\n]*")
_GMAIL = re.compile(r"\n([^\n@+]*)(?:\+[^\n@]*)?@gmail\.com(?=\n)")
_NO_EMAIL = re.compile(
    r"\n(?:(?:no|none|null|n/a|unknown|nobody|no[._-]?(?:e-?)?mail|(?:do[._-]?)?not?[._-]?reply|declined|refused|dummy|"
    r"fake|xxx+|asdf|anonymous|)@[^\n]*|[^\n@]*+(?:@(?:(?:none|noemail|nomail|null|unknown)\.[a-z]+)?)?|"
    r"(?:test@test|na@na|email@email|([a-z])\1*+@\1+)\.[a-z]+)(?=\n)"
)
_MASKED = re.compile(r"\n[^\n*•]*+[*•][^\n]*")
# A spreadsheet's 4.47701E+11 has lost its last digits.
_ROUNDED = re.compile(r"\n[ +]*\d[.,]\d+e[^\n]*")
_EXTENSION = re.compile(r"(?<=[\d )])(?:ext|x|#)[^\n]*")
_KEEP_DIGITS = str.maketrans("", "", "".join(set(map(chr, range(128))) - set(string.digits + "+\n")))
_NO_PHONE = re.compile(r"\n(?:\+?\d{0,6}|\+?\d{0,3}(\d)\1{6,}|\+?\d{0,2}(?:123456789|987654321)0?|12345678?)(?=\n)")
_TRUNK = re.compile(r"\n0")
MATCHED_DIGITS = 8


def emails(values: list[str]) -> list[str]:
    text = to_lines(values).lower()
    if "<" in text:
        text = _BRACKETED.sub(r"\n\1", text)
    for noise in ("mailto:", '"', " ", "\t", "\r", "\xa0"):
        text = text.replace(noise, "")
    text = text.replace("\n'", "\n").replace("'\n", "\n").replace("@googlemail.com\n", "@gmail.com\n")
    if "*" in text or "•" in text:
        text = _MASKED.sub("\n", text)
    if "@gmail.com\n" in text:
        text = _GMAIL.sub(lambda found: f"\n{found[1].replace('.', '')}@gmail.com", text)
    return from_lines(_NO_EMAIL.sub("\n", text))


@cache
def _dialling(region: str) -> tuple[str, str, re.Pattern[str]]:
    """A country's calling code, the prefix for calling abroad, and what comes before a national number."""
    from phonenumbers import PhoneMetadata

    country = PhoneMetadata.metadata_for_region(region)
    assert country and country.general_desc
    number = f"(?=(?:{country.general_desc.national_number_pattern})\n)"
    before = rf"\n(?:{country.national_prefix or ''}|{country.country_code})??{number}"
    if country.national_prefix:
        before = rf"\n{country.national_prefix}{number}|{before}"
    return str(country.country_code), country.international_prefix or "00", re.compile(before)


def phones(values: list[str], region: str | None = None) -> list[str]:
    """E.164 where the country is known. Otherwise the national number, without its trunk prefix."""
    text = to_ascii(to_lines(values)).lower().replace("(0)", "")
    if "**" in text:
        text = _MASKED.sub("\n", text)
    if "e" in text:
        text = _ROUNDED.sub("\n", text)
    if "x" in text or "#" in text:
        text = _EXTENSION.sub("", text)
    text = _NO_PHONE.sub("\n", text.translate(_KEEP_DIGITS))
    if region:
        code, abroad, national = _dialling(region)
        text = national.sub(f"\n+{code}", re.sub(rf"\n(?:{abroad})(?=\d{{8}})", "\n+", text))
    return from_lines(_TRUNK.sub("\n", text.replace("\n00", "\n+")))


def phone_endings(phones: list[str]) -> list[str]:
    """What a number's national and international forms share."""
    return [phone[-MATCHED_DIGITS:] for phone in phones]
