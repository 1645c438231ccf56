"""Measure the search of a terminology, for every keystroke of names, codes and pinyin initials.

python -m benchmarks.terminology_search CORPUS

The ICD-10 table of CHIP-CDN is lengthened to 50,000 rows with changed copies of its own.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from pypinyin import Style, lazy_pinyin

from benchmarks.codes import read_table
from cner_model.codes.terminology import Terminology

ROWS = 50_000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    rows = read_table(parser.parse_args().corpus)
    rows += [(f"{code}9", f"{name}术后") for code, name in rows[: ROWS - len(rows)]]
    began = time.process_time()
    terminology = Terminology("ICD10", rows)
    terminology.prepare()
    print(f"{len(rows)} rows indexed in {time.process_time() - began:.1f} s")
    sample = rows[::1250]
    for kind, queries in {
        "name": [name for _, name in sample],
        "code": [code for code, _ in sample],
        "initials": ["".join(lazy_pinyin(name, Style.FIRST_LETTER)) for _, name in sample],
    }.items():
        seconds, found = [], 0
        for (code, _), query in zip(sample, queries, strict=True):
            for length in range(1, len(query) + 1):
                began = time.process_time()
                concepts = terminology.search(query[:length])
                seconds.append(time.process_time() - began)
            found += code in [one.bare_code for one in concepts]
        print(
            f"{kind}: median {1000 * np.median(seconds):.1f} ms, slowest {1000 * max(seconds):.1f} "
            f"ms, of {len(seconds)} searches; {found} of {len(sample)} rows found"
        )


if __name__ == "__main__":
    main()
