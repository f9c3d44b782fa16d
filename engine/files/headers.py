"""What a column's name says about it."""

import re
from itertools import combinations

from anyascii import anyascii

from ...model.mapping import Column
from ...model.mapping import ColumnRole as Role
from . import vocabulary as known

MAX_HEADER_LENGTH = 200
MAX_HEADER_WORDS = 7
ADDRESS_PARTS = (Role.HOUSE_NUMBER, Role.LINE1, Role.LINE2, Role.CITY, Role.REGION, Role.POSTAL_CODE, Role.COUNTRY)
_BRACKETS = r"\([^)]*\)"
_SECOND = {Role.LINE1: Role.LINE2, Role.FIRST_NAME: Role.MIDDLE_NAME, Role.LAST_NAME: Role.SECOND_LAST_NAME}
_AFFIXES = known.PERSON | known.PLACES | known.FILLERS | {"address", "addresses", "addr", "name"}
_MESSAGE_HEADERS = {spelling for spellings in known.MESSAGE_ROLES.values() for spelling in spellings}


def words(header: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+", anyascii(header))]


def key(header: str) -> str:
    """The same for `First Name`, `first_name` and `firstName`."""
    return "".join(filter(str.isalnum, header.casefold())) or header


def is_known(header: str) -> bool:
    return len(header) <= MAX_HEADER_LENGTH and (key(header) in _MESSAGE_HEADERS or recognise(header) is not None)


def recognise(header: str) -> Column | None:
    """Every word must be accounted for, so that `referrer_email` is not taken for the person's own."""
    # Brackets may hold a mere hint, such as (dd/mm/yyyy), or say whose column it is.
    hinted = known.FOREIGN.isdisjoint(words("".join(re.findall(_BRACKETS, header))))
    for parts in (words(header), words(re.sub(_BRACKETS, "", header)) if hinted else []):
        fit = 0 < len(parts) <= MAX_HEADER_WORDS and "".join(parts) not in known.FALSE_FRIENDS
        if fit and (found := _identifier(parts) or _field(parts) or _qualified_place(parts)):
            return Column(name=header, role=found[0], group=found[1])
    return None


def _is_affix(word: str) -> bool:
    return word in _AFFIXES or word.isdigit() or len(word) == 1


def _identifier(parts: list[str]) -> tuple[Role, str] | None:
    numbered, issued = known.NUMBER.intersection(parts), known.ISSUER.intersection(parts)
    rest = [word for word in parts if word not in numbered | issued | known.FILLERS]
    whole = "".join(word for word in rest if word not in known.PERSON)
    glued = [whole.removesuffix(number) for number in sorted(known.NUMBER) if whole.endswith(number)]
    for stem in (whole, *glued):
        if stem in known.IDENTIFIERS and (numbered or stem != whole or stem not in known.NEEDS_NUMBER):
            return Role.ISSUER if issued else Role.IDENTIFIER, known.IDENTIFIERS[stem]
    if "".join(parts) in known.ROLES:
        return None
    for person in known.PERSON:
        if "".join(parts).removeprefix(person) in known.NUMBER or (rest == [person] and numbered and not issued):
            return (Role.LOCAL_IDENTIFIER, f"{person}_id") if person in "".join(parts) else None
    return None


def _field(parts: list[str]) -> tuple[Role, str | None] | None:
    """Drops as few affixes as it takes to leave a known spelling, read in either direction."""
    loose = [place for place, word in enumerate(parts) if _is_affix(word) or word in known.NUMBER]
    for count in range(len(loose) + 1):
        for dropped in combinations(loose, count):
            kept = [word for place, word in enumerate(parts) if place not in dropped]
            role = known.ROLES.get("".join(kept)) or known.ROLES.get("".join(reversed(kept)))
            affixes = [parts[place] for place in dropped]
            if role and _fits(role, affixes):
                return _numbered(role, parts, affixes)
    return None


def _fits(role: Role, affixes: list[str]) -> bool:
    if role is Role.ID:
        return known.FILLERS.issuperset(affixes)
    if known.NUMBER.intersection(affixes):
        return role in (Role.PHONE, Role.DEVICE, Role.GENDER, Role.LINE2) and (
            role is Role.DEVICE or "id" not in affixes
        )
    # A business name or a billing name need not be the person's.
    shared = role in (*ADDRESS_PARTS, Role.EMAIL, Role.PHONE)
    return shared or not (known.PLACES | {"account", "address", "addr"}).intersection(affixes)


def _numbered(role: Role, parts: list[str], affixes: list[str]) -> tuple[Role, str | None]:
    """A last number counts lines or names. An earlier one, as in `address2_city`, counts addresses."""
    if parts[-1].isdigit() and role in _SECOND:
        affixes = affixes[:-1]
        role = role if int(parts[-1]) < 2 else _SECOND[role]
    group = [word for word in affixes if word in known.PLACES or (word.isdigit() and word != "1")]
    return role, "_".join(group) if group and role in ADDRESS_PARTS else None


def _qualified_place(parts: list[str]) -> tuple[Role, None] | None:
    """A town or a postal code links nobody by itself, so one unknown word beside it is tolerated."""
    if len(parts) < 2 or known.FOREIGN.intersection(parts):
        return None
    for rest in (parts[1:], parts[:-1]):
        role = known.ROLES.get("".join(rest))
        if role and role in (Role.CITY, Role.POSTAL_CODE) and len("".join(rest)) > 3:
            return role, None
    return None
