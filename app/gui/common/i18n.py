"""Translate the interface's text."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from cner_model.text import CnerError, Message
from resources import RESOURCES

CATALOGUES = RESOURCES / "translations"
CONTEXT = "cner"
INTERFACE_LANGUAGES = {"en": "English", "zh_CN": "简体中文"}

_installed: list[QTranslator] = []


def tr(template: str, /, **values: object) -> str:
    """Translate a template and fill in its values.

    The template must be a string literal, so that `tools.translations` finds it.
    """
    return translated(Message(template, **values))


def translated(text: Message | CnerError) -> str:
    """Translate a message or an error, and any messages among its values."""
    return _filled(text, QCoreApplication.translate)


def translated_into(language: str, text: Message) -> str:
    """Translate a message into one of `INTERFACE_LANGUAGES`, whichever the interface is in."""
    translator = QTranslator()
    translator.load(str(CATALOGUES / f"{language}.qm"))
    return _filled(text, translator.translate)


def _filled(text: Message | CnerError, translate: Callable[[str, str], str | None]) -> str:
    message = text.message if isinstance(text, CnerError) else text
    values = {
        name: _filled(value, translate) if isinstance(value, Message | CnerError) else value
        for name, value in message.values.items()
    }
    return (translate(CONTEXT, message.template) or message.template).format(**values)


def interface_language() -> str:
    return "zh_CN" if _installed else "en"


def system_language() -> str:
    return "zh_CN" if QLocale.system().language() == QLocale.Language.Chinese else "en"


def install_language(language: str) -> None:
    """Switch to one of `INTERFACE_LANGUAGES`. Existing widgets keep their text."""
    while _installed:
        QCoreApplication.removeTranslator(_installed.pop())
    if language == "en":
        return
    qt_folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    for path in (f"{qt_folder}/qtbase_{language}.qm", str(CATALOGUES / f"{language}.qm")):
        translator = QTranslator()
        if translator.load(path):
            QCoreApplication.installTranslator(translator)
            _installed.append(translator)
