"""Run Presidio on Spanish texts: a JSON list of texts in, and their findings' ranges out.

`benchmarks.identifiers presidio` runs this in an environment of its own, which needs
presidio-analyzer and the spaCy model es_core_news_sm.
"""

import json
import sys

import tldextract
from presidio_analyzer import AnalyzerEngine
from presidio_analyzer.nlp_engine import NerModelConfiguration, SpacyNlpEngine

# Its e-mail check would otherwise download a list of domain endings.
tldextract.extract = tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None)
engine = SpacyNlpEngine(
    [{"lang_code": "es", "model_name": "es_core_news_sm"}],
    NerModelConfiguration(labels_to_ignore=["MISC"]),
)
analyzer = AnalyzerEngine(nlp_engine=engine, supported_languages=["es"])
texts = json.load(sys.stdin)
print(
    json.dumps([[(one.start, one.end) for one in analyzer.analyze(text, "es")] for text in texts])
)
