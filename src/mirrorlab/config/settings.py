"""The top of the configuration, and the keys that every study has."""

import re
from typing import Annotated, Any, ClassVar, Literal, Self

from packaging.licenses import InvalidLicenseExpression, canonicalize_license_expression
from pydantic import AfterValidator, Field, model_validator

from mirrorlab.config.base import FirstRead, Name, Problem, Strict, Text, require_distinct
from mirrorlab.config.display import Display
from mirrorlab.config.editions import NEWEST
from mirrorlab.config.models import Model
from mirrorlab.config.reviews import Review

Combine = Literal["first", "majority", "mean"]


_OWN_FILES = re.compile(
    r"(archive|diff|plan|power|profile|numbers|report|spend)\.[a-z.]+", re.IGNORECASE
)

IMPORTED = "imported"
"""The judge whose labels came with an import."""


class Import(Strict):
    """What loading the configuration found at a study's `import`."""

    paths: dict[str, str]
    """By label."""
    names: dict[str, str]
    """The name in results of each model id in the files."""
    digest: str
    trials: int
    notes: list[str]


class Power(Strict):
    """What `plan` assumes of a study's rate contrasts."""

    effect: float = Field(0.1, gt=0, lt=1)
    baseline: float | None = Field(None, ge=0, le=1)
    """The control's rate. By default the least favourable, with the arms either side of a half."""


class Frozen(Strict):
    """What a study's statistics need of its frozen design."""

    file_digest: str
    contrasts: list[str]
    """Each as `PlannedContrast.plan` gives it."""
    levels: list[str]
    """Of all its factors."""


class StudySettings(Strict):
    SAMPLES_REPEAT: ClassVar[bool] = True
    """False where each of `samples` has stimuli of its own."""

    protocol: str
    description: Annotated[str, FirstRead("report")] = ""
    models: list[str] = Field(min_length=1)
    judges: Annotated[list[str], FirstRead("classify")] = []
    combine: Annotated[Combine, FirstRead("score")] = "first"
    check_judges: Annotated[bool, FirstRead("classify")] = True
    least_kappa: Annotated[float, FirstRead("statistics")] = Field(0.6, ge=-1, le=1)
    """A judge's results are marked unless its kappa is shown to reach this."""
    samples: int = Field(10, ge=1)
    seed: str = "0"
    temperature: float | None = Field(1.0, ge=0, le=2)
    max_tokens: int = Field(1024, ge=1)
    imported: Import | None = Field(None, alias="import")
    withheld: Annotated[bool, FirstRead("plan")] = False
    """Set in an archive that lacks the study's data. Its scores are then taken as given."""
    power: Annotated[Power, FirstRead("plan")] = Field(default_factory=Power)
    reviews: Annotated[list[Review], FirstRead("statistics")] = []
    """Loading the configuration fills these in from data/labels/."""
    frozen: Annotated[Frozen | None, FirstRead("statistics")] = Field(
        None, exclude_if=lambda value: value is None
    )
    """Loading the configuration fills this in from data/frozen/."""

    @model_validator(mode="after")
    def _models_are_distinct(self) -> Self:
        require_distinct(self.models, "models")
        require_distinct(self.judges, "judges")
        return self


class AnalysisSettings(Strict):
    kind: str
    description: Annotated[str, FirstRead("report")] = ""
    studies: list[str] = Field(min_length=1)

    @model_validator(mode="after")
    def _studies_are_distinct(self) -> Self:
        require_distinct(self.studies, "studies")
        return self


class Paper(Strict):
    title: Text = "Behavioural experiments on language models"
    authors: list[Text] = []
    abstract: str = ""
    introduction: Text | None = None
    """A Markdown file. By default paper/introduction.md, if there is one."""
    discussion: Text | None = None
    show: list[str] = []
    """Figures and tables to set beside each study's main ones, as NAME or STUDY/NAME."""
    minor: list[str] = []
    """The studies and analyses that are told in the supplement."""
    supplement: bool = False
    """Whether the supplement also has all other figures and tables."""
    transcripts: bool = True
    """Whether it has prompts, probes and example transcripts."""
    redact: list[Text] = []
    """Words that an anonymous build replaces."""

    @model_validator(mode="after")
    def _authors_are_distinct(self) -> Self:
        require_distinct(self.authors, "authors")
        return self

    @property
    def author_names(self) -> list[str]:
        """As a paper prints them: `Family, Given` is turned round."""
        return [" ".join(map(str.strip, name.split(",", 1)[::-1])) for name in self.authors]


def _spdx(name: str) -> str:
    """Return a licence's SPDX identifier, which may be typed in any case, or with spaces."""
    try:
        return str(canonicalize_license_expression("-".join(name.split())))
    except InvalidLicenseExpression:
        raise ValueError(f"'{name}' is no SPDX identifier, such as CC-BY-4.0 or MIT.") from None


def _once_each(words: list[str]) -> list[str]:
    return list(dict.fromkeys(words))


class Archive(Strict):
    license: Annotated[Text, AfterValidator(_spdx)] = "CC-BY-4.0"
    keywords: Annotated[list[Text], AfterValidator(_once_each)] = []
    third_party: bool = False
    """Whether imported files and downloaded articles go in."""


class Settings(Strict):
    """Each study and analysis is validated apart, by its protocol."""

    edition: int = Field(NEWEST, ge=1, le=NEWEST)
    """Of the bundled stimuli and presets."""
    budget_usd: float = Field(0, ge=0)
    offline: bool = False
    allow_incomplete: bool = False
    anonymous: bool = False
    """Whether the paper and the archive are made for blind review."""
    shard_size: int | None = Field(None, ge=1)
    only: list[str] = []
    models: dict[Name, Model] = {}
    studies: dict[Name, dict[str, Any]] = Field(min_length=1)
    analyses: dict[Name, dict[str, Any]] = {}
    display: Display = Field(default_factory=Display)
    paper: Paper = Field(default_factory=Paper)
    archive: Archive = Field(default_factory=Archive)
    files: list[str] = []
    """Those that the configuration was read from. Loading it fills this in."""

    @model_validator(mode="after")
    def _folders_are_distinct(self) -> Self:
        if IMPORTED in self.models:
            raise Problem("this name is kept for imported labels. Rename it.", "models", IMPORTED)
        # Some file systems ignore case.
        require_distinct(map(str.lower, self.models), "models")
        require_distinct(map(str.lower, self.studies), "studies")
        require_distinct(map(str.lower, [*self.studies, *self.analyses]), "analyses")
        for key in ("studies", "analyses"):
            for name in getattr(self, key):
                if _OWN_FILES.fullmatch(name):
                    raise Problem("the workflow makes a file of this name. Rename it.", key, name)
        return self
