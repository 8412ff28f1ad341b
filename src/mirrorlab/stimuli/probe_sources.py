"""Where a study's probes come from: a list, a file or a dataset."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from mirrorlab.config.base import Strict, Text, as_list
from mirrorlab.config.files import Files, shown
from mirrorlab.config.whole_table import WholeTable, read_tables
from mirrorlab.stimuli.datasets import PinnedDataset
from mirrorlab.stimuli.probe_rows import ADVICE, Columns, wanted_headers

_ROWS = {"where", "limit"}


class Selection(Strict):
    where: dict[Text, Annotated[list[str], BeforeValidator(as_list)]] = {}
    """The values of which a row must have one, by column."""
    limit: int | None = Field(None, ge=1)


class ProbeFile(Selection):
    file: Text

    def read(self, files: Files, columns: Columns) -> WholeTable:
        path = files.find(self.file, "probes")
        name, wanted = shown(path), wanted_headers(columns)
        return read_tables(name, [(name, path)], wanted, ADVICE, self.where, self.limit)


class ProbeDataset(Selection, PinnedDataset):
    def read(self, files: Files, columns: Columns) -> WholeTable:
        parts, wanted = self.parts(files), wanted_headers(columns)
        return read_tables(str(self), parts, wanted, ADVICE, self.where, self.limit)


class Origin(Selection):
    """What a reader should know of how the probes were read."""

    dataset: PinnedDataset | None = None
    licence: str = ""
    gated: bool = False
    repeats: int = 0
    """How many rows were left out because they repeat another in every column."""
    unreadable: list[str] = []
    """The headers of the columns that are not kept."""

    @property
    def credit(self) -> str:
        """Return the dataset's name, with all that is needed to find the same rows."""
        assert self.dataset
        about = self.dataset.model_dump(exclude={"dataset"}) | {"licence": self.licence}
        details = ", ".join(f"{key} {value}" for key, value in about.items() if value)
        return f"the Hugging Face dataset {self.dataset.dataset} ({details})"

    def sentences(self) -> list[str]:
        sentences = [f"The probes are from {self.credit}."] if self.dataset else []
        if self.where or self.limit:
            rows = f"first {self.limit:,} rows" if self.limit else "rows"
            tests = [f"{name} is {' or '.join(values)}" for name, values in self.where.items()]
            which = f" in which {' and '.join(tests)}" if tests else ""
            sentences.append(f"The probes are the source's {rows}{which}.")
        if self.repeats:
            sentences.append(f"Rows that repeat another, and are left out: {self.repeats:,}.")
        if self.unreadable:
            names = ", ".join(self.unreadable)
            sentences.append(f"Columns that hold more than text, and are not kept: {names}.")
        return sentences


def read_source(given: Any, files: Files, columns: Columns) -> tuple[WholeTable, Origin]:
    """Return the rows that a study's `probes` stands for."""
    if isinstance(given, list):
        text = columns.get("text") or "text"
        records = [row if isinstance(row, dict) else {text: row} for row in given]
        placed = ((f"entry {number}", row) for number, row in enumerate(records, start=1))
        return WholeTable.of("the list", placed), Origin()
    if isinstance(given, str):
        given = {"file": given}
    if not isinstance(given, dict):
        raise ValueError("should be a list, a file's path, {file: PATH} or {dataset: OWNER/NAME}.")
    if "dataset" not in given:
        file = ProbeFile.model_validate(given)
        return file.read(files, columns), Origin(**file.model_dump(include=_ROWS))
    source = ProbeDataset.model_validate(given)
    table, listing = source.read(files, columns), source.listing(files)
    dataset = PinnedDataset(**source.model_dump(exclude=_ROWS))
    about = source.model_dump(include=_ROWS) | listing.model_dump(include={"licence", "gated"})
    return table, Origin(dataset=dataset, **about)
