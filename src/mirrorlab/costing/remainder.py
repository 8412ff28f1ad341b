"""Saying what is left to buy when a job stops short."""

from collections.abc import Iterator
from contextlib import contextmanager

from mirrorlab.project.project import Project
from mirrorlab.stages.fetching import Shortfall


@contextmanager
def pricing_the_rest(project: Project, study: str) -> Iterator[None]:
    try:
        yield
    except Shortfall as shortfall:
        from mirrorlab.costing.plan import describe_the_rest  # it imports pandas

        raise Shortfall(f"{shortfall}\n{describe_the_rest(project, study)}") from None
