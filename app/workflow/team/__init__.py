"""Several people on one corpus: assignments, agreement, adjudication and packs."""
