"""Articles, from a user's file or from the Hugging Face hub."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import model_validator

from mirrorlab.protocol import (
    STIMULI,
    Download,
    Problem,
    Strict,
    Text,
    UserError,
    digest,
    or_records_file,
    read_records,
    require_distinct,
    suggest,
    write_atomically,
)

from .normalising import Style

_ALIASES = {"article": "text", "document": "text", "highlights": "summary", "reference": "summary"}
_KNOWN: dict[str, dict[str, Any]] = {
    "cnn_dailymail": {
        "hub": {
            "repository": "abisee/cnn_dailymail",
            "file": "3.0.0/train-00000-of-00003.parquet",
        },
        "style": "highlights",
    },
    "xsum": {
        "hub": {"repository": "EdinburghNLP/xsum", "file": "data/train-00000-of-00001.parquet"},
        "style": "sentence",
    },
}


class Article(Strict):
    id: Text | None = None
    text: Text
    summary: Text | None = None

    @property
    def cluster(self) -> str:
        return cluster_of(self.text)


def cluster_of(text: str) -> str:
    """Articles with one text are one unit."""
    return digest(" ".join(text.split()))[:16]


class Hub(Strict):
    repository: Text
    """A dataset on the hub, or a folder laid out like one."""
    file: Text
    revision: Text = "main"

    @property
    def kept(self) -> Path:
        name = f"{Path(self.repository).name}-{digest(self.model_dump())[:8]}.jsonl"
        return STIMULI / "original/articles" / name


class Dataset(Strict):
    articles: Annotated[
        list[Article], or_records_file("", ["text"], ["id", "summary"], _ALIASES)
    ] = []
    hub: Hub | None = None
    style: Style = "sentence"
    reference_by: Literal["human", "model", "unstated"] = "unstated"

    @model_validator(mode="before")
    @classmethod
    def _spell_out(cls, data: Any) -> Any:
        if isinstance(data, str):
            data = {"hub": data} if data in _KNOWN else {"articles": data}
        if isinstance(data, dict) and isinstance(name := data.get("hub"), str):
            if name not in _KNOWN:
                raise Problem(f"give its repository and file. {suggest(name, _KNOWN)}", "hub")
            known = _KNOWN[name]
            return known | {"reference_by": "human"} | data | {"hub": known["hub"]}
        return data

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if self.articles and self.hub:
            raise Problem("the dataset has articles already. Remove one of the two.", "hub")
        require_distinct(filter(None, (article.id for article in self.articles)), "articles")
        return self


def read_articles(path: Path) -> list[Article]:
    rows = read_records(path, ["text"], ["id", "summary"], _ALIASES)
    return [Article.model_validate(row) for row in rows]


@dataclass(frozen=True)
class HubDownload(Download):
    """Keeps the first `count` articles in the project, so that a rebuild needs no network."""

    hub: Hub
    count: int

    def is_kept(self, project: Path) -> bool:
        return len(self._kept(project)) >= self.count

    def contents(self, project: Path) -> str:
        return digest([one.model_dump() for one in self._kept(project)[: self.count]])

    def _kept(self, project: Path) -> list[Article]:
        return read_articles(project / self.path) if (project / self.path).exists() else []

    def fetch(self, project: Path, offline: bool) -> None:
        target, kept = project / self.path, self._kept(project)
        if len(kept) >= self.count:
            return
        articles = self._first(self._source(project, offline))
        if articles[: len(kept)] != kept:
            raise UserError(
                f"{self.url} no longer starts with the articles in {self.path}. Pin hub.revision "
                "to the commit that they came from, or keep to that many samples."
            )
        write_atomically(target, (f"{json.dumps(one.model_dump())}\n" for one in articles))

    def _source(self, project: Path, offline: bool) -> Path:
        hub = self.hub
        if (project / hub.repository).is_dir():
            return project / hub.repository / hub.file
        if offline:
            raise UserError(f"{self.url} is not downloaded, and offline is set. Unset it.")
        from huggingface_hub import hf_hub_download

        try:
            path = hf_hub_download(
                hub.repository, hub.file, repo_type="dataset", revision=hub.revision
            )
        except Exception as error:  # the hub's client raises many unrelated types
            raise UserError(
                f"{self.url} could not be fetched from Hugging Face. Try again, or download the "
                f"file and name it in the dataset's articles. ({str(error).splitlines()[0]})"
            ) from None
        return Path(path)

    def _first(self, path: Path) -> list[Article]:
        """The hub's datasets hold a few blank articles, which are passed over."""
        rows = read_records(path, [], ["text", "id", "summary"], _ALIASES, 2 * self.count + 100)
        whole = [Article.model_validate(row) for row in rows if {"text", "summary"} <= row.keys()]
        if len(whole) < self.count:
            raise UserError(
                f"{self.url} has only {len(whole)} articles with a text and a summary. "
                "Lower samples."
            )
        return whole[: self.count]
