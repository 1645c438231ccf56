"""Make shortcuts and file associations. It can be imported only on Windows."""

import ctypes
import sys
import uuid
from pathlib import Path

from cner_model.text import CnerError

assert sys.platform == "win32"

import winreg  # noqa: E402

_FILE_TYPE = "CNERAnnotator.Project"
_SHELL_LINK = uuid.UUID("00021401-0000-0000-c000-000000000046").bytes_le
_LINK_INTERFACE = uuid.UUID("000214f9-0000-0000-c000-000000000046").bytes_le
_FILE_INTERFACE = uuid.UUID("0000010b-0000-0000-c000-000000000046").bytes_le
# The places of methods in IUnknown, IPersistFile and IShellLinkW.
_QUERY, _RELEASE, _SAVE, _SET_ARGUMENTS, _SET_ICON, _SET_PATH = 0, 2, 6, 11, 17, 20
_ASSOCIATIONS_CHANGED = 0x08000000


def add_shortcut(shortcut: Path, program: Path, icon: Path, arguments: str = "") -> None:
    """Write a Windows shortcut. Windows' scripting objects cannot do so for every folder name."""
    link, file = ctypes.c_void_p(), ctypes.c_void_p()
    try:
        ctypes.windll.ole32.CoInitialize(None)
        create = ctypes.oledll.ole32.CoCreateInstance
        create(_SHELL_LINK, None, 1, _LINK_INTERFACE, ctypes.byref(link))
        _call(link, _SET_PATH, ctypes.c_wchar_p(str(program)))
        _call(link, _SET_ARGUMENTS, ctypes.c_wchar_p(arguments))
        _call(link, _SET_ICON, ctypes.c_wchar_p(str(icon)), ctypes.c_int(0))
        _call(link, _QUERY, ctypes.c_char_p(_FILE_INTERFACE), ctypes.pointer(file))
        _call(file, _SAVE, ctypes.c_wchar_p(str(shortcut)), ctypes.c_int(True))
    except OSError as error:
        raise CnerError(
            "The shortcut {path} could not be made: {cause} Check that you may write there.",
            path=shortcut,
            cause=error.strerror,
        ) from error
    finally:
        for interface in filter(None, (file, link)):
            _call(interface, _RELEASE)


def opens_projects(program: Path) -> bool:
    """Tell whether a double click on a project starts this program."""
    try:
        return all(
            winreg.QueryValue(winreg.HKEY_CURRENT_USER, key) == value
            for key, value in _registry_values(program).items()
        )
    except FileNotFoundError:
        return False


def open_projects_with(program: Path) -> None:
    """Make a double click on a project start this program, for this user alone."""
    for key, value in _registry_values(program).items():
        winreg.SetValue(winreg.HKEY_CURRENT_USER, key, winreg.REG_SZ, value)
    ctypes.windll.shell32.SHChangeNotify(_ASSOCIATIONS_CHANGED, 0, None, None)


def _registry_values(program: Path) -> dict[str, str]:
    values = {
        ".cner": _FILE_TYPE,
        _FILE_TYPE: program.stem,
        rf"{_FILE_TYPE}\DefaultIcon": f"{program},0",
        rf"{_FILE_TYPE}\shell\open\command": f'"{program}" "%1"',
    }
    return {rf"Software\Classes\{key}": value for key, value in values.items()}


def _call(interface: ctypes.c_void_p, method: int, *arguments: object) -> None:
    """Call a method of a COM object, and raise OSError if it fails."""
    prototype = ctypes.WINFUNCTYPE(ctypes.HRESULT, *map(type, arguments))
    prototype(method, "method")(interface, *arguments)
