"""Share compiled SQL between the tests' engines.

SQLAlchemy compiles a statement once for each engine. Each test opens new engines, so compiling
would take a fifth of the suite's time.
"""

from sqlalchemy import Engine, event
from sqlalchemy.util import LRUCache


class SharedCache(LRUCache):
    def get(self, key, default=None):
        return super().get(shared(key), default)

    def __setitem__(self, key, value):
        super().__setitem__(shared(key), value)


def shared(key):
    dialect, *statement = key
    return type(dialect), dialect._json_serializer, *statement


CACHE = SharedCache(5000)


@event.listens_for(Engine, "engine_connect")
def use_shared_cache(connection):
    connection.execution_options(compiled_cache=CACHE)
