import random

import pytest

from kithgraph.model.errors import InvalidInput
from kithgraph.model.mapping import ColumnMapping

HEADERS = {
    "first_name": ["First Name", "FIRSTNAME", "cust_fname", "Name (First)", "givenName", "Vorname", "Prénom"],
    "last_name": ["Surname", "PRIMARY_LAST_NAME", "Nom de famille", "Cognome", "Achternaam"],
    "birth_date": ["D.O.B.", "Date of Birth (dd/mm/yyyy)", "Geburtsdatum", "Fecha de nacimiento"],
    "email": ["E-Mail", "Email 2", "work_email_address", "Courriel"],
    "phone": ["Mobile No.", "Phone #", "Numéro de téléphone", "Telefon privat"],
    "line1": ["Street Address", "address_1", "Straße"],
    "line2": ["Address Line 2", "addr2"],
    "postal_code": ["ZIP", "zip5", "PLZ", "MailingPostalCode"],
    "identifier:passport": ["Passport No", "Reisepassnummer"],
    "issuer:passport": ["passport_issuing_country"],
    "updated_at": ["LastModifiedDate", "updated_at", "Zuletzt geändert"],
    "attribute": ["Referrer Email", "Email (spouse)", "Phone Type", "Company Name", "user_name", "IP Address", "tax"],
}


@pytest.mark.parametrize(("header", "role"), [(name, role) for role, names in HEADERS.items() for name in names])
def test_a_header_is_recognised_in_any_style(read, header, role):
    assert read(f"id,{header}\n1,\n").meanings()[header] == role


def test_a_bare_name_is_the_missing_half_or_the_whole(read):
    assert read("Name,Vorname\nWeber,Jan\n").meanings()["Name"] == "last_name"
    assert read("nombre,apellido\nAna,Ruiz\n").meanings()["nombre"] == "first_name"
    assert read("Name,Vorname\nJan Weber,Jan\n").meanings()["Name"] == "full_name"


def test_values_explain_columns_whose_names_do_not(read):
    dice = random.Random(1)
    rows = [
        f"{dice.choice(['Rossi', 'Okafor', 'Chen'])},{dice.choice(['William', 'Susan', 'Xu'])},p{n}@example.com,"
        f"{dice.choice('MF')},{dice.randint(1930, 2005)},{n % 12 + 1},{n % 31 + 1},{dice.randint(2020, 2024)}-01-02"
        for n in range(60)
    ]
    file = read("\n".join(["name_a,name_b,reach,c4,c5,c6,c7,c8", *rows]))
    assert [column.role for column in file.mapping.columns] == [
        *("last_name", "first_name", "email", "gender", "birth_year", "birth_month", "birth_day", "attribute")
    ]


def test_somebody_elses_address_is_not_taken_from_its_values(read):
    assert "emails" not in read("name,referred_by\nAda,bo@example.com\n").frame


def test_values_overrule_a_misleading_header(read):
    file = read("name,email,mobile,address\nAda,yes,true,ada@example.com\n")
    assert [column.role for column in file.mapping.columns] == ["full_name", "attribute", "attribute", "email"]


def test_options_override_inference(read):
    file = read(
        "Code,Mail,Badge\nx,a@example.com,7\n", ignore=("mail",), roles={"code": "id", "Badge": "identifier:staff"}
    )
    assert file.frame.drop("source", "kind").rows() == [("x", [{"type": "staff", "value": "7", "issuer": None}])]


@pytest.mark.parametrize(("options", "hint"), [({"ignore": ("nmae",)}, "'name'"), ({"roles": {"name": "x"}}, "email")])
def test_a_mistyped_option_lists_the_choices(read, options, hint):
    with pytest.raises(InvalidInput, match=hint):
        read("id,name\n1,Ada\n", **options)


def test_a_customer_number_counts_only_in_its_own_source(read):
    file = read("id,customer_id\n1,42\n2,42\n")
    assert file.frame["identifiers"][0].to_list() == [{"type": "customer_id", "value": "42", "issuer": "crm"}]


def test_a_customer_number_is_the_id_only_if_it_tells_rows_apart(read):
    assert read("customer_id,name\n" + "".join(f"{n},P{n}\n" for n in range(30))).mapping.id_column == "customer_id"
    orders = read("customer_id,item\n" + "".join(f"{n % 5},{n}\n" for n in range(30)))
    assert (orders.mapping.id_column, orders.frame.height) == (None, 30)


def test_a_remembered_mapping_needs_no_options_though_columns_come_and_go(read):
    options = {
        "roles": {"Ref": "id", "Kontakt": "phone"},
        "ignore": ("Notes",),
        "date_order": "dmy",
        "kind": "EMPLOYEE",
    }
    first = read("Ref,Kontakt,Notes,dob\n1,555,secret,01/02/1990\n", **options)
    stored = ColumnMapping.model_validate_json(first.mapping.model_dump_json())
    second = read("DOB,REF,id,email\n03/04/1991,1,9,a@example.com\n", remembered=stored)
    assert second.frame.select("source_id", "kind", "birth_date", "emails").rows() == [
        ("1", "EMPLOYEE", "1991-04-03", ["a@example.com"])
    ]
    third = read("Ref,Kontakt,Notes\n1,555,secret\n", remembered=second.mapping)
    assert third.frame.drop("source", "kind").rows() == [("1", ["555"])]


def test_a_source_that_loses_its_id_column_is_refused(read):
    with pytest.raises(InvalidInput, match="takes its ids from 'id'"):
        read("name\nAda\n", remembered=read("id,name\n1,Ada\n").mapping)
