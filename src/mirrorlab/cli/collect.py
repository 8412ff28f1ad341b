"""`mirrorlab collect`: the batches that earlier runs left with a provider, needed or not."""

import asyncio
from pathlib import Path

from mirrorlab.cli.options import ConfigFiles, Directory
from mirrorlab.config.models import Model
from mirrorlab.errors import UserError
from mirrorlab.project.loading import load_project
from mirrorlab.sampling.storage.pending import PendingBatches
from mirrorlab.sampling.storage.store import STORE, Store


def collect(directory: Directory = Path(), configfile: ConfigFiles = None) -> None:
    """Wait for the batches that earlier runs submitted, and store their responses."""
    project = load_project(directory, configfile or [])
    store, files = Store(project.root / STORE), PendingBatches(project.root / STORE)
    models = {n: m.model_copy(update={"batch": False}) for n, m in project.settings.models.items()}
    for name, model_id in sorted({(batch.model, batch.model_id) for batch in files.all()}):
        if name not in models or models[name].id != model_id:
            raise UserError(
                f"A batch is for {model_id}. Set models.{name}.id to that to collect it."
            )
        costs = asyncio.run(_collect(project.root, store, name, models[name]))
        print(f"Responses collected from '{name}': {len(costs):,}.")
    store.check()
    print(f"Batches that other runs still attend to: {len(files.all())}.")


async def _collect(root: Path, store: Store, name: str, model: Model) -> dict[str, float]:
    from mirrorlab.sampling.scheduler import Scheduler  # it loads the HTTP client

    scheduler = Scheduler(root, {name: model}, store, 0)
    try:
        scheduler.check({name: []})
        costs = await scheduler.settle(name, [])
    finally:
        await scheduler.close()
    if scheduler.problem(name):
        raise UserError(f"Model '{name}': {scheduler.problem(name)}")
    return costs
