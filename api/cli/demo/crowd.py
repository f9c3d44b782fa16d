"""Made-up customers around those of the story, so that the console's charts and queue have something to show."""

from collections.abc import Iterator
from datetime import date, timedelta
from itertools import product
from random import Random
from typing import Any

from ....model.records import Address, Record

PEOPLE = 240
FRONT_DESK = "+1 415 555 0100"
# Each with the form that its bearer may also go by.
_FIRST = (
    "Amara Anton Beatriz Benjamin/Ben Carmen Daniel/Dan Dmitri Elizabeth/Liz Farid Greta Hiroshi Ingrid Jamal "
    "Katherine/Kate Kwame Leila Margaret/Maggie Mateo Nadia Oscar Robert/Bob Samira Thomas/Tom Yuki"
)
_LAST = (
    "Abara Bergstrom Castillo Dubois Eriksen Ferreira Goldberg Hassan Ivanova Jensen Kowalski Lindqvist Moreau "
    "Nakamura Oyelaran Petrov Quintero Rahman Schneider Tanaka Usman Vargas Whitfield Yilmaz"
)
_PARTNERS = "Alice Bruno Clara Diego Emil Fiona Hannah Jonas Karim Lucas Miriam Nikolai Sofia Tessa"
_STREETS = ("Birch", "Canal", "Harbor", "Juniper", "Lake", "Maple", "Mill", "Orchard", "Quarry", "Summit", "Willow")
_CITIES = {"Austin": 512, "Boston": 617, "Denver": 303, "Portland": 503, "Atlanta": 404, "Phoenix": 602}
# What each system asks for, and how many customers it knows.
_SYSTEMS = {
    "crm": ("birth_date emails phones addresses", 0.8),
    "shop": ("birth_date emails addresses", 0.5),
    "web": ("emails", 0.4),
    "phone": ("phones", 0.22),
}


def _mistyped(dice: Random, word: str) -> str:
    at = dice.randrange(1, len(word) - 2)
    return word[:at] + word[at + 1] + word[at] + word[at + 2 :]


def _family(dice: Random, id: str, first: str, last: str, person: dict[str, Any]) -> Iterator[Record]:
    """A partner at the same address, and a record that says too little to tell which of the two it is."""
    partners = [name for name in _PARTNERS.split() if name[0] == first[0]] or _PARTNERS.split()
    born = str(date.fromisoformat(person["birth_date"]) + timedelta(dice.randrange(400, 1_500)))
    partner = person | {"first_name": dice.choice(partners), "last_name": last, "birth_date": born}
    yield Record.model_validate({"source": "crm", "source_id": id, **partner})
    vague = dice.choice(
        (
            {"first_name": f"{first[0]}.", "last_name": last, "addresses": person["addresses"]},
            {"last_name": last, "emails": person["emails"]},
            {"phones": person["phones"]},
        )
    )
    yield Record.model_validate({"source": "shop", "source_id": id, **vague})


def crowd() -> Iterator[Record]:
    """The same on every run."""
    dice = Random(7)
    for number, (names, last) in enumerate(dice.sample(list(product(_FIRST.split(), _LAST.split())), PEOPLE)):
        first, city = names.split("/"), list(_CITIES)[number % len(_CITIES)]
        street = f"{dice.randint(2, 980)} {dice.choice(_STREETS)} {dice.choice(('Street', 'Avenue', 'Road'))}"
        person = {
            "birth_date": str(date(1950, 1, 1) + timedelta(dice.randrange(19_000))),
            "emails": [f"{first[0]}.{last}@example.com".lower()],
            "phones": [FRONT_DESK if number % 14 == 0 else f"+1 {_CITIES[city]} 555 01{50 + number // len(_CITIES)}"],
            "addresses": [Address(line1=street, city=city)],
        }
        for source, (asked, share) in _SYSTEMS.items():
            copies = 1 + (dice.random() < 0.12) + (dice.random() < 0.04)
            for copy in range(copies if dice.random() < share else 0):
                given = {field: person[field] for field in asked.split() if " " not in asked or dice.random() < 0.8}
                if "emails" in given and source == "shop" and dice.random() < 0.25:
                    given["emails"] = [f"{last}{dice.randint(10, 99)}@example.net".lower()]
                if source == "crm" or dice.random() > 0.03:
                    surname = _mistyped(dice, last) if dice.random() < 0.08 else last
                    given |= {"first_name": dice.choice(first), "last_name": surname}
                yield Record.model_validate({"source": source, "source_id": str(2_000 + 10 * number + copy), **given})
        if number % 8 == 3:
            yield from _family(dice, str(2_009 + 10 * number), first[0], last, person)
