"""What in the store would stop a run before it buys anything."""

from collections.abc import Iterable, Iterator

from mirrorlab.errors import UserError
from mirrorlab.project.project import Project
from mirrorlab.sampling.failures import Halt
from mirrorlab.sampling.money.forecast import Need
from mirrorlab.sampling.storage.address import require_same_address
from mirrorlab.sampling.storage.soundness import require_whole
from mirrorlab.sampling.storage.store import Store
from mirrorlab.staleness.analysed import analysed


def describe_stops(project: Project, store: Store, needs: Iterable[Need]) -> Iterator[str]:
    """Yield each reason why a run would not buy those of the needs that are missing."""
    models = dict.fromkeys(need.model for need in needs if need.state == "new")
    if not models:
        return
    if project.settings.offline:
        yield "No model is called while `offline` is set."
    elif project.settings.allow_incomplete:
        yield "Only verdicts on stored answers are bought while `allow_incomplete` is set."
    try:
        require_whole(store, analysed(project.root))
    except UserError as error:
        yield f"A run would stop with this message: {error}"
    for name in models:
        try:
            require_same_address(name, project.settings.models[name], store.index(name))
        except Halt as halt:
            yield f"A run would not call '{name}'. {halt}"
