"""The windows for people, assignments, agreement, adjudication and packs."""
