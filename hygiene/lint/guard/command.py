"""Runs the guard command, and ends it when we are told to stop."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
_SHOWN_BYTES = 2000
_POLL_SECONDS = 0.02
_SECONDS_TO_END = 3.0
_FILE_CLOCK_LAG_SECONDS = 0.02


class Command:
    def __init__(self, line: str, say: Callable[[str], None]) -> None:
        self._line, self._say = line, say
        self._runs = 0
        self._output = b""
        self._ended_at = 0.0
        self._stop_signal: int | None = None

    @contextmanager
    def stopping_in_order(self) -> Iterator[None]:
        """In here a signal interrupts only `passes`, so no number of them cuts the clean-up short."""

        def note(number: int, frame: object) -> None:
            self._stop_signal = number

        numbers = [getattr(signal, name) for name in _STOP_SIGNALS if hasattr(signal, name)]
        heeded = [each for each in numbers if signal.getsignal(each) != signal.SIG_IGN]  # as under nohup
        handlers = {each: signal.signal(each, note) for each in heeded}
        try:
            yield
        finally:
            for each, handler in handlers.items():
                signal.signal(each, handler)
        self._stop_if_told()

    def passes(self, state: str) -> bool:
        self._stop_if_told()
        self._runs += 1
        self._say(f"guard: run {self._runs}, {state} ...")
        start = time.monotonic()
        # A file, as a pipe would make us wait for any daemon that the command leaves.
        with tempfile.TemporaryFile() as output:
            process = subprocess.Popen(
                self._line,
                shell=True,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
            while process.poll() is None and not self._stop_signal:
                time.sleep(_POLL_SECONDS)
            if self._stop_signal:
                _end_with_its_children(process, is_ctrl_c=self._stop_signal == signal.SIGINT)
            self._ended_at = time.time()
            output.seek(max(output.seek(0, os.SEEK_END) - _SHOWN_BYTES, 0))
            self._output = output.read()
        self._stop_if_told()
        outcome = f"failed with status {process.returncode}" if process.returncode else "passed"
        self._say(f"guard: run {self._runs} {outcome} in {time.monotonic() - start:.1f} s")
        return not process.returncode

    def show_output(self) -> None:
        for line in self._output.decode(errors="replace").splitlines():
            self._say(f"  | {line}")

    def wait_for_a_new_second(self) -> None:
        """Build caches such as Python's tell two states of a file apart by its time in whole seconds.

        Dating the file ahead would spare the wait, but make and ninja reject files from the future.
        """
        seconds = int(self._ended_at) + 1 + _FILE_CLOCK_LAG_SECONDS - time.time()
        if 0 < seconds < 2:  # or the clock was set back
            time.sleep(seconds)

    def _stop_if_told(self) -> None:
        if self._stop_signal:
            raise KeyboardInterrupt


def _end_with_its_children(process: subprocess.Popen[bytes], is_ctrl_c: bool) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/T", "/F", "/PID", str(process.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):  # none of them is left
            os.killpg(process.pid, signal.SIGINT if is_ctrl_c else signal.SIGTERM)
            deadline = time.monotonic() + _SECONDS_TO_END
            while time.monotonic() < deadline:
                time.sleep(_POLL_SECONDS)
                process.poll()
                os.killpg(process.pid, 0)
            os.killpg(process.pid, signal.SIGKILL)
    process.poll()
