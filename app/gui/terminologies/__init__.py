"""The dialogs in which the lead adds and removes terminologies."""
