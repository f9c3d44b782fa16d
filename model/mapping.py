"""How a file's columns become a record's fields."""

from enum import StrEnum

from pydantic import Field

from .base import Id, Model
from .records import Kind


class ColumnRole(StrEnum):
    ID = "id"
    UPDATED_AT = "updated_at"
    FIRST_NAME = "first_name"
    MIDDLE_NAME = "middle_name"
    LAST_NAME = "last_name"
    SECOND_LAST_NAME = "second_last_name"
    FULL_NAME = "full_name"
    SUFFIX = "suffix"
    GENDER = "gender"
    BIRTH_DATE = "birth_date"
    BIRTH_YEAR = "birth_year"
    BIRTH_MONTH = "birth_month"
    BIRTH_DAY = "birth_day"
    EMAIL = "email"
    PHONE = "phone"
    DEVICE = "device"
    HOUSE_NUMBER = "house_number"
    LINE1 = "line1"
    LINE2 = "line2"
    CITY = "city"
    REGION = "region"
    POSTAL_CODE = "postal_code"
    COUNTRY = "country"
    IDENTIFIER = "identifier"
    # Two systems both have a customer 42, so this one counts as issued by its source.
    LOCAL_IDENTIFIER = "local_identifier"
    ISSUER = "issuer"
    ATTRIBUTE = "attribute"
    IGNORE = "ignore"


class DateOrder(StrEnum):
    DMY = "dmy"
    MDY = "mdy"
    YMD = "ymd"


class Basis(StrEnum):
    """Why a column has its role."""

    HEADER = "header"
    VALUES = "values"
    OPTION = "option"
    DEFAULT = "default"


class Column(Model):
    name: str
    role: ColumnRole
    # An identifier's type, or which of several addresses a part belongs to.
    group: Id | None = None
    basis: Basis = Basis.HEADER
    # Whether the latest file had it.
    present: bool = True


class ColumnMapping(Model):
    """What a source remembers. It keeps the columns that a later file lacks, in case they come back."""

    columns: tuple[Column, ...]
    date_order: DateOrder | None = None
    # Without an id column, ids come from these columns only, so that a new column changes no id.
    content_columns: tuple[str, ...] = ()
    kind: Kind = Kind.CUSTOMER
    time_zone: str | None = None

    def named(self, role: ColumnRole) -> list[str]:
        return [column.name for column in self.columns if column.role is role and column.present]

    @property
    def id_column(self) -> str | None:
        return next(iter(self.named(ColumnRole.ID)), None)


class ReadOptions(Model):
    """Whatever is left out is remembered from the source's last file, or else inferred."""

    ignore: tuple[str, ...] = ()
    # From a column's name to `role` or `role:group`, such as `identifier:passport`.
    roles: dict[str, str] = Field(default_factory=dict)
    date_order: DateOrder | None = None
    encoding: str = "utf-8"
    separator: str | None = None
    sheet: str | None = None
    # For times without an offset.
    time_zone: str | None = None
    kind: Kind | None = None
