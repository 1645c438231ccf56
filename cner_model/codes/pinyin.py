"""Match pinyin initials, such as gxy, against Chinese names, such as 高血压."""

from collections import defaultdict
from collections.abc import Iterable

_PRIVATE_USE = 0xE000


class Initials:
    """Spells texts with one symbol for each character, and turns typed initials into a pattern.

    A character with several readings, such as 重, gets a symbol that each of its initials matches.
    """

    def __init__(self, characters: Iterable[str]) -> None:
        # Importing it takes half a second, which a project without Chinese names need not wait.
        chinese = sorted(one for one in set(characters) if one >= "㐀")
        symbols: dict[str, str] = {}
        self._table: dict[int, str] = {}
        for character in chinese:
            letters = _initials(character)
            symbol = letters if len(letters) == 1 else chr(_PRIVATE_USE + len(symbols))
            self._table[ord(character)] = symbols.setdefault(letters, symbol)
        self._symbols_of: defaultdict[str, str] = defaultdict(str)
        for letters, symbol in symbols.items():
            for letter in letters:
                self._symbols_of[letter] += symbol

    def spell(self, text: str) -> str:
        return text.translate(self._table)

    def pattern(self, typed: str) -> str:
        """Return a regular expression for spelt texts. `typed` holds only letters and digits."""
        return "".join(f"[{letter}{self._symbols_of.get(letter, '')}]" for letter in typed)


def _initials(character: str) -> str:
    from pypinyin import Style, pinyin

    (readings,) = pinyin(character, style=Style.FIRST_LETTER, heteronym=True)
    return "".join(sorted(set(readings)))
