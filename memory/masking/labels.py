"""What stands in for each kind of masked text."""

import re
from enum import StrEnum


class Label(StrEnum):
    CARD = "[card number]"
    SECURITY_CODE = "[security code]"
    PASSWORD = "[password]"
    PIN = "[PIN]"
    CODE = "[one-time code]"
    CREDENTIAL = "[credential]"
    PRIVATE_KEY = "[private key]"
    GOVERNMENT_ID = "[government id]"
    SECRET = "[secret]"
    EMAIL = "[e-mail]"
    PHONE = "[phone number]"
    BANK_ACCOUNT = "[bank account]"
    IP_ADDRESS = "[IP address]"


Span = tuple[int, int, Label]

LABELS = re.compile("|".join(re.escape(label) for label in Label))
# Stands in for a label while the text is searched, so that its words introduce nothing and it is not masked again.
BLANK = "\x00"
