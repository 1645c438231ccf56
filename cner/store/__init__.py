"""Connect to a project's database, and read what tagging needs. The application builds on this.

Nothing here imports `app` or `db`, because a user's own modules often have those names. So these
modules name the few columns that they read themselves, and must work on every released schema.
"""
