"""An apsw VFS that stands between SQLite and the real disk, to fail it or to cut its power."""

from pathlib import Path

import apsw

SECTOR = 512


class Disk(apsw.VFS):
    """While it exists it is SQLite's default. It calls `before(operation)` ahead of each change."""

    def __init__(self):
        self.real = apsw.vfs_names()[0]
        super().__init__("faulty", self.real, makedefault=True)
        self.before = lambda operation: None
        self.synced = {}
        self.unsynced = {}

    def close(self):
        self.unregister()
        apsw.set_default_vfs(self.real)

    def fill(self):
        def refuse(operation):
            if operation == "write":
                raise apsw.FullError("database or disk is full")

        self.before = refuse

    def heal(self):
        self.before = lambda operation: None

    def watch(self, path):
        """Start to follow what of a database and its journal would outlast a loss of power."""
        journal = path.with_name(path.name + "-journal")
        self.synced = {path: path.read_bytes() if path.exists() else None, journal: None}
        self.unsynced = {path: [], journal: []}

    def after_power_loss(self, reaches_disk):
        """The watched files, with those unsynced sectors for which `reaches_disk()` is true."""
        files = {}
        for path, synced in self.synced.items():
            writes = [write for write in self.unsynced[path] if reaches_disk()]
            if synced is not None or writes:
                data = files[path.name] = bytearray(synced or b"")
                for offset, sector in writes:
                    data.extend(bytes(max(0, offset - len(data))))
                    data[offset : offset + len(sector)] = sector
        return files

    def xOpen(self, name, flags):
        return _File(self, name, flags)

    def xDelete(self, name, sync_folder):
        self.before("delete")
        super().xDelete(name, sync_folder)
        if sync_folder and Path(name) in self.synced:
            self.synced[Path(name)], self.unsynced[Path(name)] = None, []


class _File(apsw.VFSFile):
    def __init__(self, disk, name, flags):
        super().__init__(disk.real, name, flags)
        self.disk = disk
        self.path = Path(name.filename() if isinstance(name, apsw.URIFilename) else name or "")

    def xWrite(self, data, offset):
        self.disk.before("write")
        super().xWrite(data, offset)
        if self.path in self.disk.synced:
            data = bytes(data)
            sectors = ((offset + at, data[at : at + SECTOR]) for at in range(0, len(data), SECTOR))
            self.disk.unsynced[self.path].extend(sectors)

    def xSync(self, flags):
        self.disk.before("sync")
        if self.path in self.disk.synced:
            self.disk.synced[self.path] = self.xRead(self.xFileSize(), 0)
            self.disk.unsynced[self.path] = []

    def xTruncate(self, size):
        self.disk.before("truncate")
        super().xTruncate(size)
