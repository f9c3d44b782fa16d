"""Whether a server that listens can also answer."""

from neo4j import GraphDatabase
from neo4j.exceptions import AuthError, DriverError, Neo4jError

from ...model.errors import Unavailable
from ..address import Address
from .installation import Installation


def answers(address: Address, installation: Installation) -> bool:
    auth = (address.user, address.password)
    try:
        with (
            GraphDatabase.driver(address.uri, auth=auth, telemetry_disabled=True) as driver,
            driver.session(database=address.database) as session,
        ):
            session.run("RETURN 1").consume()
    except AuthError:
        raise Unavailable(
            f"Neo4j refuses the password in {installation.folder / 'password'}.",
            "Restore that file; or delete data/databases/system and data/transactions/system beside it, "
            "which resets the password and keeps your data.",
        ) from None
    except (DriverError, Neo4jError):
        return False
    return True
