"""Made-up people who live in households, with the duplicates that real systems collect.

python -m benchmarks.people 100000 people.csv [--style german|census] [--seed N]
"""

import argparse
from itertools import product
from pathlib import Path

import numpy as np
import polars as pl

from .locales import ENGLISH, GERMAN, Locale

STYLES = ("crm", "german", "census")
# Shares of households with 1 to 5 members, and of people with 1 to 6 records.
HOUSEHOLD_SIZES = (0.38, 0.31, 0.14, 0.12, 0.05)
COPIES = (0.55, 0.24, 0.11, 0.05, 0.03, 0.02)
# For each column, the chance of a gap and of a typo.
NOISE = {
    "first_name": (0.02, 0.07),
    "last_name": (0.01, 0.07),
    "gender": (0.2, 0),
    "birth_date": (0.15, 0),
    "email": (0.3, 0.04),
    "phone": (0.3, 0.03),
    "street": (0.12, 0.08),
    "city": (0.08, 0.04),
    "postal_code": (0.1, 0.03),
}
AREA_CODES = (202, 206, 212, 213, 303, 305, 312, 404, 415, 503, 512, 602, 615, 617, 702, 713, 718, 801, 808, 919)


class Dice:
    """Random columns, all of one length."""

    def __init__(self, random: np.random.Generator, size: int) -> None:
        self.random, self.size = random, size

    def chance(self, share: float) -> pl.Series:
        return pl.Series(self.random.random(self.size) < share)

    def number(self, low: int, high: int) -> pl.Series:
        return pl.Series(self.random.integers(low, high + 1, self.size))

    def digits(self, low: int, high: int) -> pl.Series:
        return self.number(low, high).cast(pl.String).str.zfill(len(str(high)))

    def zipf(self, words: list[str], flatness: int) -> pl.Series:
        weights = 1 / (np.arange(len(words)) + flatness)
        return pl.Series(words).gather(self.random.choice(len(words), self.size, p=weights / weights.sum()))

    def coin(self, stems: str, links: str, endings: str) -> list[str]:
        words = sorted(set(map("".join, product(stems.split(), links.split(","), endings.split()))))
        return [words[place].replace("_", " ") for place in self.random.permutation(len(words))]

    def repeats(self, shares: tuple[float, ...]) -> np.ndarray:
        """Each row's index, once or more."""
        return np.repeat(np.arange(self.size), 1 + self.random.choice(len(shares), self.size, p=shares))


def generate(count: int, seed: int = 0, style: str = "crm") -> pl.DataFrame:
    """`count` shuffled rows of text. Two rows are the same person exactly when `entity` is equal."""
    random = np.random.default_rng(seed)
    locale = GERMAN if style == "german" else ENGLISH
    homes = Dice(random, count // 3 + 20)
    members = _homes(homes, locale).with_row_index("home")[homes.repeats(HOUSEHOLD_SIZES)]
    people = _people(members, Dice(random, members.height), locale).with_row_index("entity")
    records = _records(
        people[np.resize(Dice(random, people.height).repeats(COPIES), count)], Dice(random, count), locale
    )
    rows = records[random.permutation(count)].with_row_index("id", 1).cast(pl.String)
    return {"crm": _as_crm, "german": _as_german, "census": _as_census}[style](rows)


def _surnames(dice: Dice, locale: Locale) -> pl.Series:
    return dice.zipf(
        locale.surnames.split() + dice.coin(locale.stems, ",en,er,ing,el,s,an,i", locale.surname_endings), 10
    )


def _phones(dice: Dice, locale: Locale) -> pl.Series:
    prefixes = (151, 152, 157, 170, 171, 172, 173, 175, 176, 177) if locale is GERMAN else AREA_CODES
    return dice.zipf(list(map(str, prefixes)), 50) + dice.digits(2_000_000, 9_999_999)


def _homes(dice: Dice, locale: Locale) -> pl.DataFrame:
    towns = dice.coin(locale.stems, ",en", locale.town_endings)
    town = dice.zipf(list(map(str, range(len(towns)))), 5).cast(pl.Int64)
    street, number = (
        dice.zipf(dice.coin(locale.stems, ",en,er,s", locale.street_endings), 30),
        dice.zipf(list(map(str, range(1, 400))), 20),
    )
    return pl.DataFrame(
        {
            "family": _surnames(dice, locale),
            "street": street + " " + number if locale is GERMAN else number + " " + street,
            "city": pl.Series(towns).gather(town),
            "postal_code": (1_000 + town * 60 + dice.number(0, 39)).cast(pl.String).str.zfill(5),
            "landline": _phones(dice, locale),
            "founded": dice.number(-11_000, 8_000),
        }
    )


def _people(members: pl.DataFrame, dice: Dice, locale: Locale) -> pl.DataFrame:
    """The first two of a home are a couple, and the rest their children, among them twins and juniors."""
    rank, born, male, given = pl.col("rank"), pl.col("born"), pl.col("male"), pl.col("given")

    def names(common: str, endings: str) -> pl.Series:
        return dice.zipf(
            common.split()
            + dice.coin("Al Bel Cor Dar El Fen Is Jor Kal Lor Mar Nel Or Ros Sel Tam Val Zan", ",an,el,is", endings),
            4,
        )

    def of_head(column: pl.Expr) -> pl.Expr:
        return column.first().over("home")

    age_gap = pl.when(rank < 2).then(dice.number(-1_500, 1_500)).otherwise(dice.number(7_500, 12_000))
    people = members.with_columns(rank=pl.int_range(pl.len()).over("home"), male=dice.chance(0.5)).with_columns(
        born=pl.col("founded") + age_gap,
        male=pl.when(rank == 1, dice.chance(0.93)).then(~of_head(male)).otherwise(male),
        last_name=pl.when(rank > 0, dice.chance(0.15)).then(_surnames(dice, locale)).otherwise("family"),
    )
    people = people.with_columns(
        born=pl.when(rank == 3, dice.chance(0.08)).then(born.shift()).otherwise(born),
        given=pl.when(male).then(names(locale.men, "o an us ik")).otherwise(names(locale.women, "a ine ie ia")),
        junior=(rank == 2) & male & of_head(male) & (pl.col("last_name") == pl.col("family")) & dice.chance(0.15),
    )
    people = people.with_columns(given=pl.when("junior").then(of_head(given)).otherwise(given))
    first, last = given.str.extract("^([^/]+)"), pl.col("last_name")

    def email() -> pl.Expr:
        local = pl.when(dice.chance(0.5)).then(first + "." + last).otherwise(first.str.head(1) + last)
        plain = local.str.normalize("NFD").str.to_lowercase().str.replace_all(r"[^a-z.]", "")
        return plain + dice.digits(1, 9_999) + "@" + dice.zipf(locale.mail_domains.split(), 1)

    people = people.with_columns(email=email(), other_email=email(), first_name=first, phone=_phones(dice, locale))
    people = people.with_columns(
        email=pl.when(dice.chance(0.12)).then(of_head(pl.col("email"))).otherwise("email"),
        nickname=given.str.extract("/(.+)"),
        gender=pl.when(male).then(pl.lit("M")).otherwise(pl.lit("F")),
        suffix=pl.when("junior")
        .then(pl.lit("Jr"))
        .when(rank == 0, pl.col("junior").any().over("home"))
        .then(pl.lit("Sr")),
    )
    # Only a junior has the name of somebody else in the home.
    return people.filter(pl.col("junior") | pl.struct("home", "given").is_first_distinct())


def _records(copies: pl.DataFrame, dice: Dice, locale: Locale) -> pl.DataFrame:
    """What one system wrote down about a person: after a move or a marriage, in a hurry, or not at all."""
    first, last, phone = pl.col("first_name"), pl.col("last_name"), pl.col("phone")
    elsewhere, moved, swapped = _homes(dice, locale), dice.chance(0.07), dice.chance(0.01)
    day = pl.col("born").cast(pl.Int32).cast(pl.Date)
    slipped = (
        (pl.col("born") + dice.zipf(["1", "-1", "10", "365", "-365"], 5).cast(pl.Int64)).cast(pl.Int32).cast(pl.Date)
    )
    records = copies.with_columns(
        *(
            pl.when(moved).then(elsewhere[part]).otherwise(part).alias(part)
            for part in ("street", "city", "postal_code")
        ),
        first_name=pl.when(dice.chance(0.2))
        .then(pl.coalesce("nickname", first))
        .when(dice.chance(0.03))
        .then(first.str.head(1))
        .otherwise(first),
        last_name=pl.when(pl.col("gender") == "F", dice.chance(0.02)).then(elsewhere["family"]).otherwise(last),
        suffix=pl.when(dice.chance(0.6)).then("suffix"),
        email=pl.when(dice.chance(0.12)).then("other_email").otherwise("email"),
        phone=pl.when(dice.chance(0.25)).then("landline").otherwise(phone),
        birth_date=pl.when(day.dt.day() <= 12, dice.chance(0.03))
        .then(day.dt.strftime("%Y-%d-%m"))
        .when(dice.chance(0.03))
        .then(slipped.cast(pl.String))
        .otherwise(day.cast(pl.String)),
    ).with_columns(
        first_name=pl.when(swapped).then(last).otherwise(first), last_name=pl.when(swapped).then(first).otherwise(last)
    )
    records = records.with_columns(
        _mistype(records[name], dice, typo).set(dice.chance(gap), None) for name, (gap, typo) in NOISE.items()
    )
    national = pl.format("0{} {}" if locale is GERMAN else "({}) {}", phone.str.head(3), phone.str.slice(3))
    return records.with_columns(
        phone=pl.when(dice.chance(0.003))
        .then(pl.lit("0000000000"))
        .when(dice.chance(0.3))
        .then(locale.dialling_code + phone)
        .otherwise(national),
        email=pl.when(dice.chance(0.003)).then(pl.lit("none@none.com")).otherwise("email"),
    ).select("entity", "suffix", *NOISE)


def _mistype(cells: pl.Series, dice: Dice, share: float) -> pl.Series:
    """Drops, doubles or replaces a character, or swaps two."""
    rows = (dice.chance(share) & (cells.str.len_chars() > 2)).arg_true()
    typed = []
    for text, (where, how, which) in zip(cells[rows], dice.random.random((len(rows), 3)).tolist(), strict=True):
        at = int(where * (len(text) - 1))
        one, two = text[at], text[at + 1]
        keys = "0123456789" if two.isdigit() else "aeioulnrst"
        edits = [two + one, one + keys[int(which * 10)], one, one + two + two]
        typed.append(text[:at] + edits[int(how * (2 if text.isdigit() else 4))] + text[at + 2 :])
    return cells.clone().scatter(rows, pl.Series(typed, dtype=pl.String))


def _as_crm(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.select("id", "entity", "first_name", "last_name", "suffix", *list(NOISE)[2:])


def _as_german(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.select(
        "id",
        "entity",
        Name="last_name",
        Vorname="first_name",
        Geschlecht=pl.col("gender").replace({"M": "m", "F": "w"}),
        Geburtsdatum=pl.col("birth_date").str.to_date().dt.strftime("%d.%m.%Y"),
        Straße="street",
        PLZ="postal_code",
        Wohnort="city",
        Telefon="phone",
        **{"E-Mail": "email"},
    )


def _as_census(rows: pl.DataFrame) -> pl.DataFrame:
    """No e-mail and no phone: relatives differ only in given name, sex and birth date."""
    born = pl.col("birth_date").str.to_date()
    return rows.select(
        "id",
        "entity",
        FORENAME=pl.col("first_name").str.to_uppercase(),
        SURNAME=pl.col("last_name").str.to_uppercase(),
        SEX="gender",
        BIRTH_DAY=born.dt.day(),
        BIRTH_MONTH=born.dt.month(),
        BIRTH_YEAR=born.dt.year(),
        ADDRESS=pl.col("street").str.to_uppercase(),
        POSTCODE="postal_code",
    ).cast(pl.String)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    parser.add_argument("out", type=Path)
    parser.add_argument("--style", choices=STYLES, default="crm")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    generate(arguments.count, arguments.seed, arguments.style).write_csv(arguments.out)
