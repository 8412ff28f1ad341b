"""A reproducible tar.gz with checksums, and unpacking one safely."""

import gzip
import hashlib
import io
import tarfile
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path

from mirrorlab.errors import UserError

TOP, SUMS = "archive", "SHA256SUMS"
_DAY = 946_684_800
"""Every file is dated 1 January 2000."""

Content = Path | bytes


def content(source: Content) -> bytes:
    return source.read_bytes() if isinstance(source, Path) else source


def pack(files: Mapping[str, Content], target: Path) -> None:
    """The same files give the same bytes, whoever owns them and whenever they were made."""
    sums = []
    with (
        target.open("wb") as file,
        gzip.GzipFile("", "wb", 6, file, mtime=0) as zipped,
        tarfile.open(fileobj=zipped, mode="w") as tar,
    ):

        def add(name: str, data: bytes) -> None:
            info = tarfile.TarInfo(f"{TOP}/{name}")
            info.size, info.mtime = len(data), _DAY
            info.mode = 0o755 if data.startswith(b"#!/") else 0o644
            tar.addfile(info, io.BytesIO(data))

        for name in sorted(files):
            add(name, data := content(files[name]))
            sums.append(f"{hashlib.sha256(data).hexdigest()}  {name}\n")
        add(SUMS, "".join(sums).encode())


def members(archive: Path) -> Iterator[tuple[str, bytes]]:
    """Each file by its name. Links, and names that lead out of the folder, are refused."""
    try:
        with tarfile.open(archive, "r:gz") as tar:
            for info in (info for info in tar if not info.isdir()):
                top, *parts = Path(info.name).parts
                file = tar.extractfile(info) if info.isfile() else None
                if top != TOP or ".." in parts or not parts or file is None:
                    raise UserError(
                        f"{archive.name} holds {info.name!r}, as no archive of mirrorlab's does."
                    )
                yield "/".join(parts), file.read()
    except (tarfile.TarError, OSError, EOFError, zlib.error) as error:
        raise UserError(f"{archive.name} cannot be unpacked: {error}.") from None


def unpack(archive: Path, folder: Path) -> int:
    """Gives the number of files, once each has matched its checksum."""
    found = {}
    for name, data in members(archive):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
        found[name] = hashlib.sha256(data).hexdigest()
    if not found.pop(SUMS, None):
        raise UserError(f"{archive.name} has no {SUMS}, so it is no archive of mirrorlab's.")
    lines = (folder / SUMS).read_text(encoding="utf-8", errors="replace").splitlines()
    listed = {line[66:]: line[:64] for line in lines}
    if wrong := sorted(name for name in {*found, *listed} if found.get(name) != listed.get(name)):
        states = dict.fromkeys(found, "was added") | dict.fromkeys(listed, "was altered")
        notes = (f"{n} {states[n] if n in found else 'is missing'}" for n in wrong[:20])
        raise UserError(
            "\n  ".join([f"The archive does not match its checksums ({len(wrong)}):", *notes])
        )
    return len(found)
