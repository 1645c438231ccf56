"""Read the clock that decides when job claims and leases expire."""

import time

from sqlalchemy import Connection, func, select

_SERVER_TIME = select(func.extract("epoch", func.clock_timestamp()))


def shared_time(connection: Connection) -> float:
    """Return the current time. A server's clock is used, because the team's PCs may disagree."""
    if connection.dialect.name == "sqlite":
        return time.time()
    return float(connection.execute(_SERVER_TIME).scalar_one())
