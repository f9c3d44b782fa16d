// These go first, so that no one transaction has to hold all those of a busy node.
MATCH (node)-[link]->() WHERE any(label IN labels(node) WHERE label IN $labels)
CALL (link) { DELETE link } IN TRANSACTIONS OF 10000 ROWS
