"""Find the files that lie beside a file, whatever the case of their names."""

from bisect import bisect_left
from collections.abc import Callable
from pathlib import Path

from app.formats.core.problems import failing_at
from cner_model.text import CnerError


class Neighbours:
    """Looks up names in folders, and lists each folder only once."""

    def __init__(self) -> None:
        self._listings: dict[Path, list[tuple[str, str]]] = {}
        """For each folder, the sorted pairs of a name in lower case and the name itself."""
        self._answers: dict[tuple[Callable[[Path], bool], Path], bool] = {}

    def beginning_with(self, folder: Path, prefix: str) -> list[str]:
        """Return the names in the folder that start with the prefix."""
        if folder not in self._listings:
            names = (path.name for path in folder.iterdir())
            self._listings[folder] = sorted((name.lower(), name) for name in names)
        listing, prefix = self._listings[folder], prefix.lower()
        start, end = (bisect_left(listing, (edge, "")) for edge in (prefix, f"{prefix}\U0010ffff"))
        return [name for _, name in listing[start:end]]

    def beside(self, path: Path, name: str) -> Path | None:
        """Return the file of that name in the same folder, or None."""
        folder = path.parent
        alike = [one for one in self.beginning_with(folder, name) if len(one) == len(name)]
        return folder / (name if name in alike else alike[0]) if alike else None

    def text_for(self, labels: Path, name: str) -> Path:
        """Return the text that a file of labels needs. Raise if it is missing."""
        text = self.beside(labels, name)
        if text is None:
            raise missing_text(name)
        return text

    def passes(self, test: Callable[[Path], bool], path: Path) -> bool:
        """Run a test on a file's content once, although each file of a pair asks for it."""
        if (test, path) not in self._answers:
            with failing_at(path):
                self._answers[test, path] = test(path)
        return self._answers[test, path]


def missing_text(name: str) -> CnerError:
    return CnerError("Its text file, {name}, is not in the same folder.", name=name)
