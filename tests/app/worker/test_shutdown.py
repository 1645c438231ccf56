import signal
import subprocess
import sys

import pytest

DEAF_TO_ERRORS = """
import contextlib, time
from app.worker.shutdown import exit_on_signal

exit_on_signal(lambda: print("farewell", flush=True))
print("ready", flush=True)
for _ in range(60):
    with contextlib.suppress(BaseException):
        time.sleep(1)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_a_process_whose_work_swallows_every_error(number):
    command = [sys.executable, "-c", DEAF_TO_ERRORS]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        process.stdout.readline()
        process.send_signal(number)
        assert process.stdout.read() == "farewell\n"
    assert process.returncode == 0
