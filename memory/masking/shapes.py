"""Text that gives itself away by its shape, with nothing to introduce it."""

import ipaddress
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ...model.policies import Mask
from .labels import Label, Span
from .words import OTHER_NUMBER


@dataclass(frozen=True, slots=True)
class Shape:
    label: Label
    # Its group `it`, if it has one, is what gets masked.
    pattern: re.Pattern[str]
    check: Callable[[re.Match[str]], bool] = lambda found: True

    def __call__(self, text: str) -> Iterator[Span]:
        group = self.pattern.groupindex.get("it", 0)
        return ((*found.span(group), self.label) for found in self.pattern.finditer(text) if self.check(found))


def _unexplained(found: re.Match[str]) -> bool:
    return not OTHER_NUMBER.search(found.string, max(0, found.start() - 30), found.start())


def _is_iban(found: re.Match[str]) -> bool:
    iban = found[0].replace(" ", "")
    return len(iban) >= 15 and int("".join(str(int(each, 36)) for each in iban[4:] + iban[:4])) % 97 == 1


def _is_address(found: re.Match[str]) -> bool:
    try:
        ipaddress.ip_address(found[0])
    except ValueError:
        return False
    return any(map(str.isdigit, found[0]))


def _is_phone(found: re.Match[str]) -> bool:
    introduced = OTHER_NUMBER.search(found.string, max(0, found.start() - 30), found.start())
    called = not introduced or introduced[0].startswith(("phone", "mobile", "telefono"))
    return called and 9 <= sum(map(str.isdigit, found[0])) <= 15


# A key that was cut short is masked as far as its lines go.
PRIVATE_KEY = Shape(
    Label.PRIVATE_KEY,
    re.compile(
        r"-----begin [a-z ]{0,20}private key[a-z ]{0,8}-----"
        r"(?:(?:[^-]|-(?!----))*+-----end [a-z ]{0,40}-----|(?:(?:\s|\\n)*+[a-z\d+/=]{16,}+)*+)"
    ),
)
URL_PASSWORD = Shape(Label.PASSWORD, re.compile(r"://[^\s:/@]{0,200}+:(?P<it>[^\s/\x00]{1,200})@"))
LOGIN_OPTION = Shape(Label.PASSWORD, re.compile(r""" (?:-u|--user) ["']?[^\s:]{1,100}+:(?P<it>[^\s"'\x00]{4,200})"""))
AUTHORIZATION = Shape(
    Label.CREDENTIAL,
    re.compile(
        r"(?:bearer(?! [a-z-]+(?!\S*\w))|authorization\W{1,6}(?:basic|token)) +(?P<it>[\w.~+/=-]{11,}[\w=])", re.A
    ),
)
JWT = Shape(Label.CREDENTIAL, re.compile(r"(?<![\w-])eyj[\w-]{8,}+(?:\.[\w-]*+){1,3}\.[\w-]*+", re.A))
API_KEY = Shape(
    Label.CREDENTIAL,
    re.compile(
        r"(?<![\w-])(?:(?:sk-|[sr]k_(?:live|test)_|whsec_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|hf_|npm_|shpat_|kgt?_"
        r"|aiza|ya29\.|sg\.[\w-]{16,32}\.)[\w-]{16,}+|a[ks]ia[a-z2-7]{16}\b)",
        re.A,
    ),
    # A slug such as sk-hynix-quarterly-results is words; a key has a long unbroken part.
    lambda found: max(map(len, re.split("[-_]", found[0]))) >= 12 or bool(re.search(r"\d[a-z]+\d", found[0])),
)
GOVERNMENT_ID = Shape(
    Label.GOVERNMENT_ID,
    re.compile(
        r"(?<![\w-])(?:"
        r"(?!000|666)\d{3}([ -])(?!00)\d\d\1(?!0000)\d{4}"  # Social Security
        r"|(?!bg|gb|nk|kn|tn|nt|zz|at|on|to|by|is|as|or)[a-ceghj-pr-tw-z][a-ceghj-npr-tw-z]"
        r"(?:\d{6}|(?: \d\d){3} | \d{6} )[a-d]"  # National Insurance
        r"|[a-z]{3} ?[a-z]{3} ?\d[\dl-v][a-ehlmpr-t][0-7l-t][\dl-v] ?[a-z][\dl-v]{3} ?[a-z]"  # codice fiscale
        r")(?![\w]|-\d)",
        re.A,
    ),
    _unexplained,
)

BY_POLICY = {
    Mask.EMAIL: Shape(Label.EMAIL, re.compile(r"(?<![\w.%+-])[\w.%+-]++@(?:[\w-]{1,63}+\.){1,8}[^\W\d_]{2,24}")),
    Mask.PHONE: Shape(
        Label.PHONE,
        re.compile(
            r"(?<![\w+.-])(?:\+\d(?:[ .()-]{0,2}\d){7,14}|(?:1[ .-])?(?:\(\d{3}\) ?|\d{3}[ .-]?)\d{3}[ .-]?\d{4}"
            r"|(?!\d\d[.-]\d\d[.-]\d{4})(?:0\d{1,4}|3\d\d)(?:[ .-]?\d{2,4}){2,4})(?![\w]|[.-]\d)"
        ),
        _is_phone,
    ),
    Mask.BANK_ACCOUNT: Shape(
        Label.BANK_ACCOUNT,
        re.compile(r"\b[a-z]{2}\d\d(?:[a-z\d]{11,30}| [a-z\d]{4}(?: (?=[a-z]{0,3}\d)[a-z\d]{1,4}){2,7})\b", re.A),
        _is_iban,
    ),
    Mask.IP_ADDRESS: Shape(
        Label.IP_ADDRESS,
        re.compile(r"(?<![\w.])(?:(?:\d{1,3}\.){3}\d{1,3}|(?<!:)(?:[\da-f]{0,4}:){2,7}[\da-f]{1,4})(?!\w|\.\d)"),
        _is_address,
    ),
}
