import random
from datetime import UTC, datetime

import polars as pl
import pytest

from kithgraph.model.decisions import Decision
from kithgraph.model.frame import ATTRIBUTE, SCHEMA
from kithgraph.model.records import Record
from kithgraph.resolution.learning import learn
from kithgraph.resolution.matcher import Matcher
from kithgraph.resolution.rulesets import default_ruleset

WOMEN = "Mary Sarah Helen Olga Priya Ingrid Fatima Chloe Beatrice Wendy Yoko Nadia Tamsin Ruth Zoe Carmen"
MEN = "Peter Kwame Hugo Victor Oscar Ravi Tobias Felix Marek Dennis Igor Simon Walter Ahmed Liam Connor"
SYLLABLES = "bar den fol gam hur kin lor mes nov pat quil ros sut tav ver wick"


def _person(record_id, name="", **fields):
    source, _, source_id = record_id.rpartition(":")
    first, _, last = name.partition(" ")
    for one in ("email", "phone", "device"):
        if one in fields:
            fields[f"{one}s"] = [fields.pop(one)]
    if "street" in fields:
        fields["addresses"] = [{"line1": fields.pop("street"), "postal_code": fields.pop("postal_code", None)}]
    if "ids" in fields:
        fields["identifiers"] = [{"type": kind, "value": value} for kind, value in fields.pop("ids").items()]
    names = {"first_name": first or None, "last_name": last or None}
    return Record(source=source or "s", source_id=source_id, **(names | fields))


@pytest.fixture(scope="session")
def person():
    """person("a", "Ann Lee", email=...) is the record s:a."""
    return _person


@pytest.fixture(scope="session")
def decision():
    def make(verdict, left, right=None, day=1, **fields):
        return Decision(
            id=f"{verdict}-{left}-{right}-{day}",
            verdict=verdict,
            individual_id=left,
            other_id=right,
            author="steward",
            made_at=datetime(2024, 1, day, tzinfo=UTC),
            **fields,
        )

    return make


@pytest.fixture(scope="session")
def grouped():
    """The groups as sorted strings of source ids: ["ab", "c"]."""

    def run(matcher, records, decisions=()):
        groups = matcher.resolve(records, decisions).groups
        return sorted("".join(sorted(each.partition(":")[2] for each in group)) for group in groups)

    return run


@pytest.fixture(scope="session")
def frame_of():
    def make(records):
        frame = pl.DataFrame([record.model_dump(exclude={"attributes"}) for record in records], schema=SCHEMA)
        names = sorted({name for record in records for name in record.attributes})
        return frame.with_columns(
            pl.Series(ATTRIBUTE + name, [record.attributes.get(name) for record in records]) for name in names
        )

    return make


@pytest.fixture(scope="session")
def town():
    """Families whose members have up to four records with gaps and typos, and each record's person."""
    rng, records, truth = random.Random(7), [], []

    def word():
        return "".join(rng.sample(SYLLABLES.split(), 3)).capitalize()

    def noisy(text):
        at = rng.randrange(1, len(text) - 1)
        return text[:at] + text[at + 1] + text[at] + text[at + 2 :] if rng.random() < 0.1 else text

    for home in range(350):
        last, street, phone = word(), f"{rng.randint(1, 200)} {word()} Road", f"020 {rng.randrange(10**7, 10**8)}"
        postal_code = str(rng.randrange(10_000, 10_040))
        for first in rng.sample(WOMEN.split() + MEN.split(), rng.randint(1, 4)):
            born = f"{rng.randint(1940, 2010)}-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}"
            fields = {"birth_date": born, "email": f"{word()}.{home}@example.com", "phone": phone}
            fields |= {"attributes": {"member": str(rng.randrange(10**7))}}
            for _ in range(rng.choice((1, 1, 2, 3, 4))):
                kept = {name: value for name, value in fields.items() if rng.random() < 0.6}
                if rng.random() < 0.6:
                    kept |= {"street": noisy(street), "postal_code": postal_code}
                records.append(_person(f"town:{len(records)}", f"{noisy(first)} {noisy(last)}", **kept))
                truth.append((home, first))
    return records, truth


@pytest.fixture(scope="session")
def default():
    return Matcher(default_ruleset())


@pytest.fixture(scope="session")
def learnt(town):
    return Matcher(learn(town[0], default_ruleset()))


@pytest.fixture(params=["default", "learnt"])
def matcher(request):
    return request.getfixturevalue(request.param)
