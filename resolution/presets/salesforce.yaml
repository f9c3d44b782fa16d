description: Data 360's four default rules, as published. They have no vetoes, so they can join relatives.
rules:
  - name: fuzzy name and normalized e-mail
    criteria:
      - {field: first_name, method: fuzzy_medium}
      - {field: last_name, method: exact}
      - {field: emails}
  - name: fuzzy name and normalized phone
    criteria:
      - {field: first_name, method: fuzzy_medium}
      - {field: last_name, method: exact}
      - {field: phones}
  - name: fuzzy name and normalized address
    criteria:
      - {field: first_name, method: fuzzy_medium}
      - {field: last_name, method: exact}
      - {field: addresses.line1}
      - {field: addresses.city, method: exact}
      - {field: addresses.country, match_on_blank: both}
  - name: fuzzy name, normalized phone and normalized e-mail
    criteria:
      - {field: first_name, method: fuzzy_medium}
      - {field: last_name, method: exact}
      - {field: phones}
      - {field: emails}
guards:
  vetoes: []
