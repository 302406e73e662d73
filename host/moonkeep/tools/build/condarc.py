"""Where the user's conda settings say that conda-forge is, and how to reach it."""

import json
import os
from pathlib import Path
from typing import Any

import yaml
from rattler import Channel, ChannelConfig, Client, Config

from moonkeep.tools.build.targets import BuildError

CHANNEL = "conda-forge"
SECONDS_OF_PATIENCE = 600


def read_settings() -> dict[str, Any]:
    """In conda's order: a later file wins, and the environment wins over all."""
    home, environment = Path.home(), os.environ
    folders = [
        Path("C:/ProgramData/conda" if os.name == "nt" else "/etc/conda"),
        *(Path(environment[name]) for name in ["CONDA_ROOT"] if name in environment),
        Path(environment.get("XDG_CONFIG_HOME") or home / ".config", "conda"),
        home / ".conda",
        home,
        *(Path(environment[name]) for name in ["CONDA_PREFIX"] if name in environment),
    ]
    files = [folder / name for folder in folders for name in (".condarc", "condarc", ".mambarc")]
    files += [Path(environment[name]) for name in ("CONDARC", "MAMBARC") if name in environment]
    settings: dict[str, Any] = {}
    for file in filter(Path.is_file, files):
        try:
            settings |= yaml.safe_load(file.read_bytes()) or {}
        except (yaml.YAMLError, TypeError, ValueError) as error:
            raise BuildError(f"Cannot read conda's settings in {file}: {error}") from error
    for key in ("channel_alias", "ssl_verify"):
        if value := environment.get(f"CONDA_{key.upper()}"):
            settings[key] = value
    return settings


def channel(settings: dict[str, Any]) -> Channel:
    listed = [str(it).rstrip("/") for it in settings.get("channels") or ()]
    mirrors = [
        *(settings.get("mirrored_channels") or {}).get(CHANNEL, ()),
        *(url for url in listed if url.endswith(f"/{CHANNEL}")),
    ]
    if mirrors:
        return Channel(mirrors[0])
    base = (settings.get("custom_channels") or {}).get(CHANNEL) or settings.get("channel_alias")
    return Channel(CHANNEL, ChannelConfig(f"{base.rstrip('/')}/") if base else None)


def client(settings: dict[str, Any]) -> Client:
    config = Config()
    for scheme, url in (settings.get("proxy_servers") or {}).items():
        if scheme in ("http", "https"):
            config.set(f"proxy-config.{scheme}", json.dumps(url))
    verify = str(settings.get("ssl_verify", True))
    if verify.lower() in ("false", "no", "off", "0"):
        config.set("tls-no-verify", "true")
    elif Path(verify).expanduser().is_file():
        os.environ["SSL_CERT_FILE"] = str(Path(verify).expanduser())
    return Client.from_config(config, timeout=SECONDS_OF_PATIENCE)
