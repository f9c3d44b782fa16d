description: A name with something more, or an identifier. No shared contact point alone makes a match.
rules:
  - name: identifier and last name
    criteria:
      - {field: identifiers}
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
      - {field: birth_date, method: compatible}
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
  - name: name and birth date, with nothing against
    criteria:
      - {field: first_name, method: compatible}
      - {field: last_name, method: compatible}
      - {field: birth_date}
      - {field: emails, method: compatible, match_on_blank: either}
      - {field: phones, match_on_blank: either}
      - {field: addresses, method: fuzzy_low, match_on_blank: either}
    block_on:
      - [birth_date, initial(last_name)]
  - name: name and a mistyped birth date, with nothing against
    criteria:
      - {field: first_name, method: slip}
      - {field: last_name, method: slip}
      - {field: birth_date, method: slip}
      - {field: emails, method: compatible, match_on_blank: either}
      - {field: phones, match_on_blank: either}
      - {field: addresses, method: fuzzy_low, match_on_blank: either}
      - {field: addresses.city, method: fuzzy_low, match_on_blank: either}
    block_on:
      - [year(birth_date), sound(full_name)]
  - name: name and birth date
    action: suggest
    criteria:
      - {field: first_name, method: compatible}
      - {field: last_name, method: compatible}
      - {field: birth_date}
    block_on:
      - [birth_date, initial(last_name)]
  - name: shared device
    action: suggest
    criteria:
      - {field: devices}
