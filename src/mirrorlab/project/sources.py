"""Where a study's trials come from: its models, or another project's files."""

from dataclasses import dataclass, replace
from pathlib import Path

from mirrorlab.config.settings import Import, StudySettings
from mirrorlab.digest import digest
from mirrorlab.project.importing import imported_trials
from mirrorlab.project.registry import Protocol
from mirrorlab.protocol.design import Design
from mirrorlab.protocol.transcript import Transcript, Trial
from mirrorlab.staleness.code import Code
from mirrorlab.staleness.stamps import file_digest

_PACKAGE = Path(__file__).parents[1]


@dataclass(frozen=True)
class Sampled:
    design: Design
    protocol: Protocol

    id_column = "trial_id"
    """The column of scores by which a trial is known in every run and every study."""

    def lasting_id(self, transcript: Transcript) -> str:
        """Return that column's value."""
        return transcript.trial.id

    def subjects(self) -> list[str]:
        """Return the models that are called as subjects."""
        return self.design.models

    def roles(self) -> dict[str, str]:
        """Return the other models that are called in a conversation, by the key that names each."""
        return self.design.roles()

    def planned(self) -> dict[str, list[Trial]]:
        """Return the trials that each subject is called for."""
        former = self.design.FORMER_NAMES
        return {
            model: [replace(trial, former_names=former) for trial in self.design.trials(model)]
            for model in self.subjects()
        }

    def given(self) -> list[Transcript]:
        """Return the trials for which no model is called."""
        return self.design.scripted()

    def size(self) -> int:
        return sum(1 for model in self.subjects() for _ in self.design.trials(model))

    def notes(self) -> list[str]:
        return []

    def seed(self) -> str:
        return self.design.seed

    def origin(self) -> str:
        """Return a short digest of the stimuli and the design.

        A project's own protocol may hold stimuli in its code, so the files of its design count.
        """
        settings = self.design.model_dump(mode="json", exclude=set(StudySettings.model_fields))
        if self.protocol.is_bundled:
            return digest(settings)[:12]
        reached = Code().reach([f"{self.protocol.package()}.design"]).files
        own = (path for path in reached if not path.is_relative_to(_PACKAGE))
        return digest([settings, sorted(map(file_digest, own))])[:12]

    def describe_origin(self) -> str:
        return f"The seed is {self.seed()}. The stimuli and design have the digest {self.origin()}."


@dataclass(frozen=True)
class Imported:
    """Has the methods of Sampled."""

    design: Design
    files: Import
    protocol: Protocol
    root: Path

    # A trial's id changes as runs are added, and the digest of its record does not.
    id_column = "responses"

    def lasting_id(self, transcript: Transcript) -> str:
        return transcript.responses

    def subjects(self) -> list[str]:
        return []

    def roles(self) -> dict[str, str]:
        return {}

    def planned(self) -> dict[str, list[Trial]]:
        return {}

    def given(self) -> list[Transcript]:
        return imported_trials(self.root, self.protocol, self.design, self.files)

    def size(self) -> int:
        return self.files.trials

    def notes(self) -> list[str]:
        return self.files.notes

    def seed(self) -> str:
        return "imported"

    def origin(self) -> str:
        return self.files.digest[:12]

    def describe_origin(self) -> str:
        return f"The imported files have the digest {self.origin()}."


def source_of(root: Path, protocol: Protocol, design: Design) -> Sampled | Imported:
    return (
        Imported(design, design.imported, protocol, root)
        if design.imported
        else Sampled(design, protocol)
    )
