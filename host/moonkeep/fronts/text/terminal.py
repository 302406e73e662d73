"""The text front's streams: what goes where, and how a line is read."""

import contextlib
import io
import re
import sys
import time
from collections.abc import Iterable

from moonkeep.core.errors import MoonkeepError
from moonkeep.core.events import Event
from moonkeep.core.messages import tr_message
from moonkeep.core.printable import printable
from moonkeep.core.protocol import LONGEST_LINE
from moonkeep.core.words import tr

# Colour and cursor codes pass. These would let a game set the clipboard or the window's title.
_COMMAND_STRING = re.compile("\x1b(?=[]PX^_])")
_COLOUR = re.compile("\x1b\\[[0-9;]*m")


class Terminal:
    def __init__(self) -> None:
        self.interactive = sys.stdin.isatty()
        self.autosave_failed = self._at_prompt = False
        self._edits_lines = self.interactive and sys.stdout.isatty()
        self._unfinished_line = ""
        self._problems: set[str] = set()
        _prepare_input(self.interactive)
        if self._edits_lines:
            # Importing it gives `input` line editing. The Windows console has its own.
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401

    def show(self, events: Iterable[Event]) -> None:
        """A problem is told once for as long as every command meets it."""
        lasting, self._problems = self._problems, set()
        for event in events:
            own = not event.again and event.speaker != "stderr"
            match event.kind:
                case "line" | "description":
                    words = f"{event.speaker}: {event.text}" if event.speaker else event.text
                    self._write(printable(words, keep="\n\t") + "\n", to_stdout=not event.again)
                case "output":
                    self._write(event.text, to_stdout=own)
                case "input" if event.again:
                    self._write(printable(event.text) + "\n", to_stdout=False)
                case "pause" if self._edits_lines and own:
                    sys.stdout.flush()
                    time.sleep(float(event.text))
                case "problem":
                    if event.text not in lasting | self._problems:
                        self.say(event.text)
                    self.autosave_failed = True
                    self._problems.add(event.text)
                case "hint" | "notice" | "finding":
                    self.say(event.text)

    def say(self, words: str) -> None:
        """The host's own words. A prompt that they push away is shown again at the next read."""
        prompt = self._unfinished_line
        self._write(printable(tr_message(words), keep="\n\t") + "\n", to_stdout=False)
        self._unfinished_line = prompt

    def show_progress(self, done: int, total: int) -> None:
        if sys.stderr.isatty():
            sys.stderr.write(tr("Loading: {part}", part=f"{done / total:.0%}") + "\r")

    def read(self, prompt: str) -> str:
        """Raises EOFError at the end of input. A game's own prompt stands in for `prompt`."""
        self._at_prompt = True
        line = self._read(prompt)
        self._at_prompt = False
        return line

    def end_prompt(self) -> None:
        """Ends the line of a prompt that got no answer, unless the terminal itself has gone."""
        if self.interactive and self._at_prompt:
            with contextlib.suppress(OSError):
                self.say("")

    def _read(self, prompt: str) -> str:
        sys.stdout.flush()
        if not self._edits_lines:
            if self.interactive:
                self._write(prompt, to_stdout=False)
            return _read_line()
        # Line editing redraws the whole line, so it must know the prompt and its width.
        sys.stdout.write("\r")
        prompt = self._unfinished_line or prompt
        return input(_COLOUR.sub("\1\\g<0>\2", prompt) if "readline" in sys.modules else prompt)

    def confirm(self, question: str) -> bool:
        self.say(question)
        prompt, self._unfinished_line = self._unfinished_line, ""
        answer = self.read(f"({tr('yes')}/{tr('no')}) ")
        self._unfinished_line = prompt
        return answer.strip().lower() in ("y", "yes", tr("yes"), tr("yes")[0])

    def accept(self) -> None:
        """The game has the line that was typed, so its prompt is spent."""
        self._unfinished_line = ""

    def _write(self, text: str, to_stdout: bool) -> None:
        stream = sys.stdout if to_stdout else sys.stderr
        if stream.isatty():
            text = _COMMAND_STRING.sub("", text)
        if not to_stdout:
            sys.stdout.flush()
        stream.write(text)
        stream.flush()
        self._unfinished_line = re.split("[\r\n]", self._unfinished_line + text)[-1]


def _read_line() -> str:
    """Of a line that is too long, keeps only enough for it to be refused."""
    line = piece = sys.stdin.readline(LONGEST_LINE + 1)
    if not line:
        raise EOFError
    if line.startswith("\ufffd\ufffd") and "\0" in line:
        raise MoonkeepError("The input is UTF-16 text. Save it as UTF-8.")
    while len(piece) > LONGEST_LINE and not piece.endswith("\n"):
        piece = sys.stdin.readline(LONGEST_LINE + 1)
    return line.removesuffix("\n")


def _prepare_input(interactive: bool) -> None:
    """A piped file may begin with a byte-order mark and end its lines with CRLF."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        encoding = None if interactive else "utf-8-sig"
        sys.stdin.reconfigure(encoding=encoding, errors="replace", newline=None)
