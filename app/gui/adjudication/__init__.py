"""The adjudication view: the versions of a sentence stacked above the ruling."""
