"""A Hugging Face dataset at one commit: downloaded once into the project, and checked."""

import hashlib
import logging
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from pydantic import ValidationError, model_validator

from mirrorlab.config.base import Problem, Strict, Text
from mirrorlab.config.files import STIMULI, Files, is_file, shown, write_atomically
from mirrorlab.errors import UserError
from mirrorlab.stimuli.dataset_layout import files_named, files_of_split

_HUB = "https://huggingface.co"
_SECONDS = 60

log = logging.getLogger(__name__)


class Listing(Strict):
    """What the hub says of a commit."""

    sha256: dict[str, str | None]
    """Every file, with its checksum if the hub has one."""
    configs: list[dict[str, Any]]
    licence: str
    gated: bool


class PinnedDataset(Strict):
    dataset: Text
    revision: str = ""
    config: Text | None = None
    split: Text | None = None
    file: Text | None = None

    @model_validator(mode="after")
    def _is_pinned(self) -> Self:
        if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", self.dataset):
            raise Problem("should be OWNER/NAME, as in the dataset's address.", "dataset")
        if not re.fullmatch("[0-9a-f]{40}", self.revision):
            raise Problem(
                "pin the dataset to a commit, by all 40 characters of its hash, since a branch or "
                f"a tag can move. `git ls-remote {_HUB}/datasets/{self.dataset} main` prints the "
                "newest, and the dataset's page lists them under Files, History.",
                "revision",
            )
        if self.file and (self.config or self.split):
            raise Problem("cannot go with config or split. Remove one of them.", "file")
        return self

    def __str__(self) -> str:
        return f"{self.dataset} at {self.revision[:8]}"

    def _folder(self, files: Files) -> Path:
        return files.project / STIMULI / "original/datasets" / self.dataset / self.revision

    def listing(self, files: Files) -> Listing:
        path = self._folder(files) / "listing.json"
        if not is_file(path):
            with self._hub(files) as hub:
                info = hub.dataset_info(
                    self.dataset, revision=self.revision, files_metadata=True, timeout=_SECONDS
                )
                card = info.card_data.to_dict() if info.card_data else {}
                licence = card.get("license") or ""
                listing = Listing(
                    sha256={f.rfilename: f.lfs and f.lfs.sha256 for f in info.siblings or []},
                    configs=card.get("configs") or [],
                    licence=", ".join(licence) if isinstance(licence, list) else licence,
                    gated=bool(info.gated or info.private),
                )
            write_atomically(path, [listing.model_dump_json(indent=1)])
        try:
            return Listing.model_validate_json(path.read_bytes())
        except ValidationError:
            raise UserError(f"{shown(path)} is damaged. Delete it to fetch it again.") from None

    def parts(self, files: Files) -> Iterator[tuple[str, Path]]:
        """Yield the name and the checked copy of each file. It is fetched when it is asked for."""
        listing = self.listing(files)
        if self.file:
            names = files_named(list(listing.sha256), self.file)
        else:
            names = files_of_split(list(listing.sha256), listing.configs, self.config, self.split)
        for name in names:
            if Path(name).is_absolute() or ".." in Path(name).parts:
                raise UserError(f"{self} lists the file {name}, which lies outside it.")
            path = self._folder(files) / "files" / name
            checksum = path.with_name(f"{path.name}.sha256")
            if not (is_file(path) and is_file(checksum)):
                self._fetch(files, name, listing.sha256[name], path, checksum)
            elif checksum.read_text(errors="replace").split()[:1] != [_sha256(path)]:
                raise UserError(
                    f"{shown(path)} is not the published file: its checksum differs. Delete it to "
                    "fetch it again, or move it and name it in probes to use it as it is."
                )
            yield f"{self.dataset}/{name}", path

    def _fetch(
        self, files: Files, name: str, published: str | None, path: Path, checksum: Path
    ) -> None:
        with self._hub(files) as hub:
            log.info("Fetching %s of %s; this happens once.", name, self)
            path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as scratch:
                fetched = hub.hf_hub_download(
                    self.dataset,
                    name,
                    repo_type="dataset",
                    revision=self.revision,
                    local_dir=scratch,
                )
                found = _sha256(Path(fetched))
                if published not in (None, found):
                    raise UserError(f"{name} of {self} arrived with another checksum. Try again.")
                write_atomically(checksum, [f"{found}  {path.name}\n"])
                Path(fetched).replace(path)

    @contextmanager
    def _hub(self, files: Files) -> Iterator[Any]:
        """Give the hub's client, and turn its failures into messages."""
        if files.offline:
            raise UserError(f"{self} is not downloaded, and offline is set. Unset it once.")
        from huggingface_hub import HfApi, errors
        from huggingface_hub.utils.tqdm import disable_progress_bars

        disable_progress_bars()
        try:
            yield HfApi(endpoint=os.getenv("HF_ENDPOINT", "").rstrip("/") or None)
        except UserError:
            raise
        except errors.RevisionNotFoundError:
            raise UserError(f"{self.dataset} has no commit {self.revision}. Correct it.") from None
        except errors.RepositoryNotFoundError:
            raise UserError(
                f"there is no dataset {self.dataset} that you may read. Check its name. If it is "
                "gated or private, ask for access on its page, and set HF_TOKEN."
            ) from None
        except Exception as error:  # the hub's client raises many unrelated types
            reason = str(error).strip().partition("\n")[0] or type(error).__name__
            raise UserError(
                f"{self} could not be fetched from Hugging Face. Try again, or download the file "
                f"and name it in probes. ({reason})"
            ) from None


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
