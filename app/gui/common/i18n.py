"""Translate the interface's text."""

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
    message = text.message if isinstance(text, CnerError) else text
    values = {
        name: translated(value) if isinstance(value, Message | CnerError) else value
        for name, value in message.values.items()
    }
    return QCoreApplication.translate(CONTEXT, message.template).format(**values)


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
