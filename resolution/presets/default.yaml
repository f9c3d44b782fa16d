description: A name with a contact point, or an identifier. No single shared contact point makes a match.
rules:
  - name: identifier and name
    criteria:
      - {field: identifiers}
      - {field: last_name, method: fuzzy_low, match_on_blank: either}
  - name: identifier and birth date
    criteria:
      - {field: identifiers}
      - {field: birth_date, method: fuzzy_high}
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
      - {field: last_name, method: fuzzy_medium}
      - {field: addresses, method: fuzzy_medium}
    block_on:
      - [stem(addresses.line1), sound(last_name)]
      - [addresses.line1, addresses.postal_code]
  - name: name, birth date and postal code
    criteria:
      - {field: first_name, method: fuzzy_medium}
      - {field: last_name, method: fuzzy_medium}
      - {field: birth_date, method: compatible}
      - {field: addresses.postal_code}
    block_on:
      - [birth_date, sound(last_name)]
  - name: first name, birth date and e-mail
    criteria:
      - {field: first_name, method: fuzzy_medium}
      - {field: birth_date}
      - {field: emails}
  - name: name and birth date
    action: suggest
    criteria:
      - {field: first_name, method: fuzzy_medium}
      - {field: last_name, method: fuzzy_medium}
      - {field: birth_date}
    block_on:
      - [birth_date, sound(last_name)]
  - name: shared device
    action: suggest
    criteria:
      - {field: devices}
