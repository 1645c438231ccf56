"""The time by which claims expire."""

import time

from sqlalchemy import Connection, func, select

_SERVER_TIME = select(func.extract("epoch", func.clock_timestamp()))


def shared_time(connection: Connection) -> float:
    """On a server its own clock, because those of the team's PCs may disagree."""
    if connection.dialect.name == "sqlite":
        return time.time()
    return float(connection.execute(_SERVER_TIME).scalar_one())
