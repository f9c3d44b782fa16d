"""What a text costs in a prompt. Tokenisers differ, so this estimate errs high outside English."""

QUARTERS = 4


def quarters(text: str) -> int:
    """In quarters of a token, which add up exactly: one a character, and three for each further byte of UTF-8."""
    return 3 * len(text.encode()) - 2 * len(text)


def tokens(text: str) -> int:
    return -(-quarters(text) // QUARTERS)
