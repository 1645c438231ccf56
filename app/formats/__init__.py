"""Corpus formats: files in, `Record`s out, and back."""

from app.formats.catalogue import FORMATS, WRITABLE
from app.formats.corpus import Corpus, CorpusReader, read_corpus
from app.formats.identity import distinct
from app.formats.notices import Notice
from app.formats.output import Written, write_corpus
from app.formats.problems import FaultyFilesError, Problem
from app.formats.reading import Findings, ReadOptions, TableOptions
from app.formats.replacing import OutputExistsError
from app.formats.writing import WriteOptions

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
    "Written",
    "distinct",
    "read_corpus",
    "write_corpus",
]
