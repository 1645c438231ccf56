"""Set up Debian's Wine 8 to stand in for a Windows PC without a network. It needs root."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from start import add_system_packages
from tools.portable.build import add_conda_packages, run

LOCALES = {"936": "zh_CN", "1252": "en_US"}
"""The locale that gives Wine each code page."""
WINE = ("unshare", "--net", "sh", "-c", 'ip link set lo up && exec wine "$@"', "wine")
"""It has no network but a loopback of its own, on which the tests run a mock of the model hub."""

_PACKAGES = "wine wine64 iproute2 locales binutils-mingw-w64-x86-64 xvfb openbox fonts-noto-cjk"
_FONT = Path("/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc")
_TOOL = "x86_64-w64-mingw32-"
_COLOUR_FUNCTIONS = (
    "GetColorProfileFromHandle CloseColorProfile WcsCreateIccProfile OpenColorProfileW"
)
_SETTINGS = {
    "WINEARCH": "win64",
    "WINEDEBUG": "-all",
    # NumPy needs the zip's C runtime, and a crash would hang in Wine's debugger.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;ucrtbase,mscms=n,b",
    # Wine lacks a function that torch calls to place its threads.
    "KMP_AFFINITY": "disabled",
    "OMP_NUM_THREADS": "1",
}


@contextmanager
def fresh_prefix(scratch: Path) -> Iterator[Path]:
    """Point this process at a new Wine prefix with a screen, and yield its drive C."""
    if not all(map(shutil.which, ("wine", "ip", "localedef", f"{_TOOL}ld", "Xvfb", "openbox"))):
        add_system_packages(_PACKAGES.split())
    for name in LOCALES.values():
        run("localedef", "-i", name, "-f", "UTF-8", f"{name}.UTF-8")
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "2732x1536x24", "-nolisten", "tcp"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        display = f":{server.stdout.readline().strip()}"
        os.environ.update(_SETTINGS, WINEPREFIX=str(scratch / "prefix"), DISPLAY=display)
        # The window manager ends with the screen.
        subprocess.Popen(["openbox"], stderr=subprocess.DEVNULL)
        try:
            run(*WINE, "winecfg", "-v", "win10")
            run("wineserver", "--wait")
            _add_missing_libraries(scratch / "prefix" / "drive_c" / "windows" / "system32", scratch)
            # For the tests. Offscreen, Qt skips a font whose name ends in .ttc.
            shutil.copy(_FONT, scratch / "prefix" / "drive_c" / "windows" / "Fonts" / "noto.otf")
            yield scratch / "prefix" / "drive_c"
        finally:
            subprocess.run(["wineserver", "--kill"])
            server.terminate()


def use_code_page(code_page: str) -> None:
    subprocess.run(["wineserver", "--kill"])
    run("wineserver", "--wait")
    os.environ["LC_ALL"] = f"{LOCALES[code_page]}.UTF-8"


def windows_path(path: Path) -> str:
    _, on_c, rest = str(path).partition("/drive_c/")
    return (f"C:/{rest}" if on_c else f"Z:{path}").replace("/", "\\")


def _add_missing_libraries(system: Path, scratch: Path) -> None:
    """Add three libraries that Windows 10 has and Wine 8 lacks. None of them goes into the zip."""
    (source := scratch / "fail.s").write_text(".globl fail\nfail: xorl %eax, %eax\nret\n")
    run(f"{_TOOL}as", source, "-o", code := scratch / "fail.o")

    def add(name: str, exports: Iterable[str]) -> None:
        (listing := scratch / f"{name}.def").write_text("\n".join(["EXPORTS", *exports]))
        (library := system / f"{name}.dll").unlink(missing_ok=True)
        run(f"{_TOOL}ld", "--shared", "--entry=0", code, listing, "-o", library)

    add("bcryptprimitives", ["ProcessPrng=advapi32.SystemFunction036"])
    add("mscms", (f"{name}=fail" for name in _COLOUR_FUNCTIONS.split()))
    add_conda_packages(icu := scratch / "icu", scratch / "conda", "icu=78")
    for name in ("icuuc78.dll", "icudt78.dll"):
        shutil.copy(icu / "Library" / "bin" / name, system)
    names = set(re.findall(rb"\0(ucnv_\w+)_78(?=\0)", (system / "icuuc78.dll").read_bytes()))
    add("icuuc", (f"{name}=icuuc78.{name}_78" for name in map(bytes.decode, sorted(names))))
