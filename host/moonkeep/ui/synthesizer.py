"""The system's speech program. Each utterance is one process, which reads its text from stdin."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unicodedata
from collections import Counter
from collections.abc import Callable
from functools import cache

from moonkeep.core.errors import MoonkeepError
from moonkeep.core.words import tr

Command = Callable[[str, str], list[str]]
"""From the program's path and a language."""

# The flag 16 is SVSFIsNotXML: without it, SAPI reads text that begins with "<" as markup.
_SAPI = (
    "$voice = New-Object -ComObject SAPI.SpVoice;"
    "try { $id = ([cultureinfo]$env:MOONKEEP_SPOKEN).LCID -band 0x3ff;"
    " foreach ($each in $voice.GetVoices()) {"
    "  $its = [Convert]::ToInt32($each.GetAttribute('Language').Split(';')[0], 16);"
    "  if (($its -band 0x3ff) -eq $id) { $voice.Voice = $each; break } } } catch {};"
    "$reader = New-Object IO.StreamReader([Console]::OpenStandardInput(), [Text.Encoding]::UTF8);"
    "[void]$voice.Speak($reader.ReadToEnd(), 16)"
)
# eSpeak and `say` obey [[commands]] in their text, and eSpeak also those after a control character.
_COMMANDS = re.compile(r"[\[\]\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_ESPEAK_NAMES = {"en": "en-us", "fr": "fr-fr", "no": "nb", "zh": "cmn"}
# By the first word of their letters' names. The likeliest language comes first.
_LANGUAGES_BY_SCRIPT = {
    "CYRILLIC": ("ru", "be", "bg", "kk", "ky", "mk", "sr", "tt", "uk"),
    "GREEK": ("el",),
    "HEBREW": ("he", "yi"),
    "ARABIC": ("ar", "fa", "ps", "sd", "ug", "ur"),
    "HIRAGANA": ("ja",),
    "KATAKANA": ("ja",),
    "HANGUL": ("ko",),
    "CJK": ("zh", "ja", "ko", "yue"),
}
_LETTERS_SAMPLED = 300


class NoSpeechError(MoonkeepError):
    """The system cannot speak."""


class Synthesizer:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def busy(self) -> bool:
        """Raises NoSpeechError, once, if the last utterance failed."""
        if self._process and (status := self._process.poll()) is not None:
            self._process = None
            if status:
                raise NoSpeechError(tr("The speech program failed, with status {n}.", n=status))
        return self._process is not None

    def speak(self, text: str, language: str) -> None:
        """Returns at once. `language` is as "en" or "pt_BR"."""
        language = _fitting(text, language.replace("_", "-").lower())
        self.stop()
        program, command = find_program()
        # A file, because a pipe would block the window while the program starts.
        with tempfile.TemporaryFile() as words:
            words.write(_COMMANDS.sub(" ", text).encode() + b"\n")
            words.seek(0)
            try:
                self._process = subprocess.Popen(
                    command(program, language),
                    stdin=words,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    env={**os.environ, "MOONKEEP_SPOKEN": language},
                    creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                )
            except OSError as error:
                why = tr("The speech program could not start: {cause}.", cause=error.strerror)
                raise NoSpeechError(why) from error

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()
            self._process = None


def find_program() -> tuple[str, Command]:
    programs: list[tuple[str, str, Command]] = [
        ("darwin", "say", _say),
        ("win32", "powershell", _sapi),
        (sys.platform, "espeak-ng", _espeak),
        (sys.platform, "espeak", _espeak),
    ]
    for platform, name, command in programs:
        if platform == sys.platform and (path := shutil.which(name)):
            return path, command
    raise NoSpeechError(tr("No speech program was found. On Linux, install espeak-ng."))


def _fitting(text: str, language: str) -> str:
    """A voice spells out a script that is not its own, and a ported game names no language."""
    letters = filter(str.isalpha, text[:_LETTERS_SAMPLED])
    scripts = Counter(unicodedata.name(letter, "?").split()[0] for letter in letters)
    commonest = next((script for script, _ in scripts.most_common(1)), "")
    script = "HIRAGANA" if "HIRAGANA" in scripts else commonest
    base = language.split("-")[0]
    if known := _LANGUAGES_BY_SCRIPT.get(script):
        return language if base in known else known[0]
    is_other = any(base in languages for languages in _LANGUAGES_BY_SCRIPT.values())
    return "en" if script == "LATIN" and is_other and base != "sr" else language


def _espeak(program: str, language: str) -> list[str]:
    known = re.findall(r"^ *\d+ +(\S+)", _listing(program, "--voices"), re.MULTILINE)
    base = language.split("-")[0]
    regional = (name for name in known if name.startswith(base + "-"))
    wanted = (language, base, _ESPEAK_NAMES.get(base, base), *regional)
    voice = next((name for name in wanted if name in known), "en")
    return [program, "-b", "1", "-v", voice, "--stdin"]


def _say(program: str, language: str) -> list[str]:
    """The player's own voice is kept for English, where most of the others are novelties."""
    listed = re.findall(r"^(.+?) +([a-z]{2,3})[_-](\w+) +#", _listing(program, "-v", "?"), re.M)
    base, _, region = language.partition("-")
    fitting = sorted((its.lower() != region, name) for name, code, its in listed if code == base)
    return [program, *(["-v", fitting[0][1]] if fitting and base != "en" else []), "-f", "-"]


def _sapi(program: str, _language: str) -> list[str]:
    return [program, "-NoProfile", "-NonInteractive", "-Command", _SAPI]


@cache
def _listing(*command: str) -> str:
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=5)
    except subprocess.TimeoutExpired:
        return ""
    return done.stdout.decode(errors="replace")
