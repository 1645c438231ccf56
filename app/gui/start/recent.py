"""Store the list of recent projects. A server's address is stored without its password."""

from PySide6.QtCore import QSettings

from cner.store.location import Location

MAX_RECENT = 12
_KEY = "recent_projects"


def recent_projects() -> list[Location]:
    return [Location.parse(address) for address in _addresses()]


def remember(location: Location) -> None:
    QSettings().setValue(_KEY, [str(location), *_others(location)][:MAX_RECENT])


def forget(location: Location) -> None:
    QSettings().setValue(_KEY, _others(location))


def _others(location: Location) -> list[str]:
    return [address for address in _addresses() if address != str(location)]


def _addresses() -> list[str]:
    stored = QSettings().value(_KEY, [], list)
    return [str(address) for address in stored] if isinstance(stored, list) else []
