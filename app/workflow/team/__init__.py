"""Let several people label one corpus: assignments, agreement, disputes and adjudication."""
