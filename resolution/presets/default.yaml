description: A name with something more, or an identifier. No shared contact point alone makes a match.
rules:
  - name: identifier and last name
    criteria:
      - {field: identifiers}
      - {field: last_name, method: fuzzy_low}
  - name: identifier
    criteria:
      - {field: identifiers, method: exact, case_sensitive: true}
      - {field: last_name, method: fuzzy_low, match_on_blank: either}
  - name: identifier and birth date
    criteria:
      - {field: identifiers}
      - {field: birth_date, method: compatible}
  - name: name and e-mail
    criteria:
      - {field: first_name, method: fuzzy_medium}
      - {field: last_name, method: fuzzy_medium}
      - {field: emails}
  - name: name and phone
    criteria:
      - {field: first_name, method: fuzzy_medium}
      - {field: last_name, method: fuzzy_medium}
      - {field: phones}
  - name: name and device
    criteria:
      - {field: first_name, method: fuzzy_medium}
      - {field: last_name, method: fuzzy_medium}
      - {field: devices}
  - name: name and address
    criteria:
      - {field: first_name, method: fuzzy_medium}
      - {field: last_name, method: compatible}
      - {field: addresses, method: fuzzy_medium}
    block_on:
      - [stem(addresses.line1), sound(last_name)]
      - [street(addresses.postal_code)]
  - name: birth date and e-mail
    criteria:
      - {field: birth_date, method: slip}
      - {field: emails}
  - name: first name, a similar birth date and e-mail
    criteria:
      - {field: first_name, method: compatible}
      - {field: birth_date, method: compatible}
      - {field: emails}
  - name: birth date and a mistyped e-mail
    criteria:
      - {field: birth_date, method: slip}
      - {field: emails, method: compatible}
      - {field: last_name, method: fuzzy_low, match_on_blank: either}
    block_on:
      - [birth_date, prefix(emails)]
  - name: last name, birth date and address
    criteria:
      - {field: last_name, method: compatible}
      - {field: birth_date, method: slip}
      - {field: addresses, method: fuzzy_medium}
    block_on:
      - [street(addresses.postal_code)]
  - name: first name, birth date and address
    criteria:
      - {field: first_name, method: compatible}
      - {field: birth_date, method: compatible}
      - {field: addresses, method: fuzzy_medium}
    block_on:
      - [street(addresses.postal_code)]
  - name: name, birth date and postal code
    criteria:
      - {field: first_name, method: compatible}
      - {field: last_name, method: compatible}
      - {field: birth_date, method: slip}
      - {field: addresses.postal_code, method: compatible}
    block_on:
      - [year(birth_date), sound(full_name)]
  - name: first name and e-mail
    criteria:
      - {field: first_name, method: slip}
      - {field: last_name, method: compatible, match_on_blank: either}
      - {field: emails}
  - name: name, birth date and city
    criteria:
      - {field: first_name, method: compatible}
      - {field: last_name, method: compatible}
      - {field: birth_date}
      - {field: addresses.city, method: fuzzy_low}
      - {field: emails, method: compatible, match_on_blank: either}
      - {field: phones, match_on_blank: either}
      - {field: addresses, method: fuzzy_low, match_on_blank: either}
    block_on:
      - [birth_date, initial(last_name)]
  - name: name, a mistyped birth date and city
    criteria:
      - {field: first_name, method: slip}
      - {field: last_name, method: slip}
      - {field: birth_date, method: slip}
      - {field: addresses.city, method: compatible}
      - {field: emails, method: compatible, match_on_blank: either}
      - {field: phones, match_on_blank: either}
      - {field: addresses, method: fuzzy_low, match_on_blank: either}
    block_on:
      - [year(birth_date), sound(full_name)]
  - name: name, a mistyped birth date and postal district
    criteria:
      - {field: first_name, method: slip}
      - {field: last_name, method: slip}
      - {field: birth_date, method: slip}
      - {field: addresses.postal_code, method: fuzzy_low}
      - {field: emails, method: compatible, match_on_blank: either}
      - {field: phones, match_on_blank: either}
      - {field: addresses, method: fuzzy_low, match_on_blank: either}
      - {field: addresses.city, method: fuzzy_low, match_on_blank: either}
    block_on:
      - [year(birth_date), sound(full_name)]
  - name: name, middle name and a mistyped birth date
    criteria:
      - {field: first_name, method: slip}
      - {field: middle_name, method: slip}
      - {field: last_name, method: slip}
      - {field: birth_date, method: slip}
      - {field: emails, method: compatible, match_on_blank: either}
      - {field: phones, match_on_blank: either}
      - {field: addresses, method: fuzzy_low, match_on_blank: either}
      - {field: addresses.city, method: fuzzy_low, match_on_blank: either}
    block_on:
      - [year(birth_date), sound(full_name)]
  - name: name, a similar birth date and a mistyped e-mail
    criteria:
      - {field: first_name, method: compatible}
      - {field: last_name, method: compatible}
      - {field: birth_date, method: compatible}
      - {field: emails, method: compatible}
    block_on:
      - [year(birth_date), sound(full_name)]
  - name: identifier written another way, with nothing against
    last_resort: true
    criteria:
      - {field: identifiers}
      - {field: last_name, method: fuzzy_low, match_on_blank: either}
      - {field: emails, method: compatible, match_on_blank: either}
      - {field: phones, match_on_blank: either}
  - name: name and birth date, with nothing against
    last_resort: true
    criteria:
      - {field: first_name, method: slip}
      - {field: last_name, method: slip}
      - {field: birth_date}
      - {field: emails, method: compatible, match_on_blank: either}
      - {field: phones, match_on_blank: either}
      - {field: addresses, method: fuzzy_low, match_on_blank: either}
    block_on:
      - [birth_date, initial(last_name)]
  - name: name and birth date
    action: suggest
    criteria:
      - {field: first_name, method: compatible}
      - {field: last_name, method: compatible}
      - {field: birth_date, method: slip}
    block_on:
      - [birth_date, initial(last_name)]
  - name: shared device
    action: suggest
    criteria:
      - {field: devices}
  - name: e-mail without a name
    action: suggest
    criteria:
      - {field: emails}
      - {field: full_name, match_on_blank: either}
  - name: phone without a name
    action: suggest
    criteria:
      - {field: phones}
      - {field: full_name, match_on_blank: either}
