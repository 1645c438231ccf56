"""Messages and errors for users, kept as templates so that the window can translate them."""


class Message:
    """An English template and its values. A value may be a message itself."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template.format(**self.values)

    def __repr__(self) -> str:
        return f"Message({self.template!r})"


class CnerError(Exception):
    """An error that a user can act on. Its message gives the place, the cause and the remedy."""

    def __init__(self, template: str | Message, /, **values: object) -> None:
        self.message = template if isinstance(template, Message) else Message(template, **values)
        super().__init__(str(self.message))


class DamagedModelError(CnerError):
    """A stored model cannot be loaded. Retraining replaces it."""

    @classmethod
    def create(cls) -> "DamagedModelError":
        return cls("The stored model is damaged. Retrain, or go back to an earlier version.")
