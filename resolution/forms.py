"""How each field is normalised and compared."""

from functools import lru_cache, partial
from typing import NamedTuple

from ..model.fields import Form
from ..model.rules import Criterion, Method
from .column import Normaliser
from .comparisons import dates, given, text
from .comparisons.levels import Comparer
from .normalisers import addresses, contacts, names
from .normalisers import dates as date_text
from .normalisers import text as plain


class Reading(NamedTuple):
    """A field, read in its usual way, in another form, or exactly as it was sent."""

    field: str
    form: Form | None = None
    exact: bool = False
    case_sensitive: bool = False

    @classmethod
    def of(cls, criterion: Criterion) -> "Reading":
        return cls(criterion.field, criterion.compare_as, criterion.method is Method.EXACT, criterion.case_sensitive)


class Treatment(NamedTuple):
    normalise: Normaliser
    compare: Comparer


_FORMS = {
    Form.TEXT: Treatment(plain.words, text.text),
    Form.CODE: Treatment(plain.codes, text.codes),
    Form.GIVEN_NAME: Treatment(names.names, given.given_names),
    Form.FAMILY_NAME: Treatment(names.surnames, text.family_names),
    Form.DATE: Treatment(date_text.dates, dates.dates),
    Form.EMAIL: Treatment(contacts.emails, text.emails),
    Form.PHONE: Treatment(contacts.phones, text.phones),
    Form.STREET: Treatment(addresses.streets, text.streets),
}
_FIELDS = {
    "first_name": _FORMS[Form.GIVEN_NAME],
    "middle_name": _FORMS[Form.GIVEN_NAME],
    "last_name": _FORMS[Form.FAMILY_NAME],
    "full_name": _FORMS[Form.FAMILY_NAME],
    "suffix": Treatment(names.suffixes, text.nothing),
    "gender": Treatment(names.genders, text.nothing),
    "birth_date": _FORMS[Form.DATE],
    "emails": _FORMS[Form.EMAIL],
    "phones": _FORMS[Form.PHONE],
    "devices": Treatment(plain.codes, text.nothing),
    "identifiers": Treatment(plain.identifiers, text.identifiers),
    "addresses": _FORMS[Form.STREET],
    "addresses.line1": _FORMS[Form.STREET],
    "addresses.line2": Treatment(addresses.units, text.text),
    "addresses.postal_code": Treatment(plain.codes, text.postal_codes),
    "addresses.region": Treatment(addresses.regions, text.text),
    "addresses.country": Treatment(addresses.countries, text.nothing),
    "source": Treatment(list, text.nothing),
    "source_id": Treatment(plain.case_sensitive, text.nothing),
}


@lru_cache(maxsize=1_024)
def treatment(reading: Reading, region: str | None = None) -> Treatment:
    if reading.exact:
        return Treatment(plain.case_sensitive if reading.case_sensitive else plain.exact, text.nothing)
    field = "identifiers" if reading.field.startswith("identifiers.") else reading.field
    usual = _FIELDS.get(field) or _FORMS[reading.form or Form.TEXT]
    if region and usual.normalise is contacts.phones:
        return usual._replace(normalise=partial(contacts.phones, region=region))
    return usual


def is_phone(reading: Reading) -> bool:
    return treatment(reading).normalise is contacts.phones
