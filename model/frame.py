"""Records as columns: what file readers produce and the matcher takes in bulk."""

from collections.abc import Iterator

import polars as pl

from .records import Address, Identifier, Record

# Each custom attribute is one more String column, named with this prefix.
ATTRIBUTE = "attributes."

# Only `source` and `source_id` are required: an absent column, like a null, is a missing value.
SCHEMA = pl.Schema(
    {
        "source": pl.String,
        "source_id": pl.String,
        "kind": pl.String,
        "first_name": pl.String,
        "middle_name": pl.String,
        "last_name": pl.String,
        "full_name": pl.String,
        "suffix": pl.String,
        "gender": pl.String,
        "birth_date": pl.String,
        "emails": pl.List(pl.String),
        "phones": pl.List(pl.String),
        "devices": pl.List(pl.String),
        "addresses": pl.List(pl.Struct(dict.fromkeys(Address.model_fields, pl.String))),
        "identifiers": pl.List(pl.Struct(dict.fromkeys(Identifier.model_fields, pl.String))),
        "updated_at": pl.Datetime("us", "UTC"),
    }
)


def records_of(frame: pl.DataFrame) -> Iterator[Record]:
    fields = [name for name in frame.columns if name in SCHEMA]
    attributes = {name: name.removeprefix(ATTRIBUTE) for name in frame.columns if name.startswith(ATTRIBUTE)}
    for row in frame.iter_rows(named=True):
        yield Record(
            **{name: row[name] for name in fields if row[name] is not None},
            attributes={name: row[column] for column, name in attributes.items() if row[column] is not None},
        )
