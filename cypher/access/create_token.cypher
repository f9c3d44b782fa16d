CREATE (:Token $properties)
