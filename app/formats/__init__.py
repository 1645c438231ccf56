"""Read records from the files of each corpus format, and write them to such files."""

from app.formats.catalogue import FORMATS, WRITABLE
from app.formats.core.identity import distinct
from app.formats.core.notices import Notice
from app.formats.core.problems import FaultyFilesError, Problem
from app.formats.core.reading import Findings, ReadOptions, TableOptions
from app.formats.core.replacing import OutputExistsError
from app.formats.core.writing import WriteOptions
from app.formats.corpus import Corpus, CorpusReader, read_corpus
from app.formats.output import WriteResult, write_corpus

__all__ = [
    "FORMATS",
    "WRITABLE",
    "Corpus",
    "CorpusReader",
    "FaultyFilesError",
    "Findings",
    "Notice",
    "OutputExistsError",
    "Problem",
    "ReadOptions",
    "TableOptions",
    "WriteOptions",
    "WriteResult",
    "distinct",
    "read_corpus",
    "write_corpus",
]
