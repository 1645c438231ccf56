"""Write the radical table from Unihan: `python -m tools.radicals Unihan_IRGSources.txt.bz2`.

Debian's `unicode-data` package has that file.
"""

import bz2
import re
import sys
from itertools import groupby
from pathlib import Path

TABLE = Path(__file__).parents[1] / "cner_model" / "data" / "radicals.tsv"
# A character may be listed under several radicals; the first is the normative one.
_ENTRY = re.compile(r"^U\+(\w+)\tkRSUnicode\t(\d+)", re.MULTILINE)


def table(unihan: str) -> str:
    """Return a line for each run of code points with one radical: first, last, Kangxi number."""
    entries = sorted((int(code, 16), int(radical)) for code, radical in _ENTRY.findall(unihan))
    runs = groupby(enumerate(entries), key=lambda item: (item[1][0] - item[0], item[1][1]))
    lines = []
    for (_, radical), run in runs:
        codes = [code for _, (code, _) in run]
        lines.append(f"{codes[0]:X}\t{codes[-1]:X}\t{radical}\n")
    return "".join(lines)


if __name__ == "__main__":
    source = bz2.decompress(Path(sys.argv[1]).read_bytes()).decode()
    TABLE.write_text(table(source), encoding="ascii", newline="\n")
