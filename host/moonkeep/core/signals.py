"""A shutdown, a closed terminal and Ctrl+C all ask a process to stop, and all reach its group."""

import signal
import sys

STOP_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    if hasattr(signal, name)
]
_stopping = False


def interrupt_on_stop() -> None:
    """The first of them raises KeyboardInterrupt, so that the process tidies up as it leaves."""
    for number in STOP_SIGNALS:
        # `nohup` has the say over what it ignores.
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _interrupt)


def leave_to_main_thread() -> None:
    """If another thread took the signal, the main one would go on waiting for its input."""
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)


def ignore() -> None:
    """The process is leaving, and nothing may cut its last autosave short."""
    global _stopping
    _stopping = True


def _interrupt(*_: object) -> None:
    if not _stopping:
        ignore()
        raise KeyboardInterrupt
