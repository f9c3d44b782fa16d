"""Whether a server that listens can also answer."""

# The driver leaves its keyword options untyped.
# pyright: reportUnknownMemberType=false

from contextlib import suppress

from neo4j import Driver, GraphDatabase
from neo4j.exceptions import AuthError, DriverError, Neo4jError

from ...model.errors import Unavailable
from ..address import Address
from .installation import Installation


def answers(address: Address, installation: Installation) -> bool:
    """False while waiting may help; an error when it cannot."""
    with GraphDatabase.driver(address.uri, auth=(address.user, address.password), telemetry_disabled=True) as driver:
        try:
            with driver.session(database=address.database) as session:
                session.run("RETURN 1").consume()
        except AuthError:
            raise Unavailable(
                f"Neo4j refuses the password in {installation.folder / 'password'}.",
                "Restore that file; or delete data/databases/system and data/transactions/system beside it, "
                "which resets the password and keeps your data.",
            ) from None
        except (DriverError, Neo4jError):
            if _has_failed(driver, address.database):
                raise installation.failure("debug.log") from None
            return False
    return True


def _has_failed(driver: Driver, database: str) -> bool:
    """Neo4j keeps running when a database cannot be opened."""
    with suppress(DriverError, Neo4jError), driver.session(database="system") as session:
        return any(row["statusMessage"] for row in session.run("SHOW DATABASE $name", name=database))
    return False
