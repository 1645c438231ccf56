"""The adjudication window, which shows a disputed sentence's versions above the ruling."""
