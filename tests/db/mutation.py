"""Takes an export apart, spoils it, and puts it together again."""

import copy
import io
import zipfile

ODD_VALUES = [None, True, -1, 0, 1e308, 1 << 70, "", "\0", "\ud800", "1", [], {}, [[]], "x" * 2000]


def unzipped(file):
    with zipfile.ZipFile(file) as export:
        return {name: export.read(name) for name in export.namelist()}


def zipped(members, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method, compresslevel=1) as export:
        for name, data in members.items():
            export.writestr(name, data)
    return buffer.getvalue()


def mutate_bytes(data, rng):
    at = rng.randrange(len(data))
    patch = rng.choice([b"", b"\xff" * 4, bytes(4), rng.randbytes(1), b'"', b"[", b"\\"])
    return data[:at] + patch + data[at + rng.choice([0, len(patch), len(patch), 40]) :]


def mutate_value(value, rng, odd_values, odd_keys=("",)):
    """Parsed JSON with one value, at any depth, replaced, removed or added."""
    if not (value and isinstance(value, dict | list)) or rng.random() < 0.1:
        return copy.deepcopy(rng.choice(odd_values))
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    luck = rng.random()
    if luck < 0.1:
        del value[key]
    elif luck < 0.3 and isinstance(value, dict):
        value[rng.choice(odd_keys)] = copy.deepcopy(rng.choice(odd_values))
    else:
        value[key] = mutate_value(value[key], rng, odd_values, odd_keys)
    return value


def spoil(data, rng):
    """Flip a bit, or overwrite a run of bytes, at a place that is in use."""
    at = rng.choice([at for at in rng.sample(range(len(data)), 200) if data[at]])
    size = min(rng.choice([4, 64, 4096]), len(data) - at)
    junk = rng.choice([bytes([data[at] ^ 1 << rng.randrange(8)]), bytes(size), rng.randbytes(size)])
    return data[:at] + junk + data[at + len(junk) :]
