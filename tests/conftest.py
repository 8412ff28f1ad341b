import os
import signal

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # before NumPy loads; the tests run side by side already

import pytest
from hypothesis import settings

from mirrorlab.sampling import batch_queue, batcher, endpoint

from support.example import example, planted
from support.project import Folder
from support.provider import Provider

os.environ["LITELLM_OFFLINE_MODE"] = "true"
# No test may use the keys or the servers of whoever runs it.
for name in list(os.environ):
    if name.endswith(("_API_KEY", "_API_BASE", "_BASE_URL", "_AUTH_TOKEN")) or "_ENDPOINT" in name:
        del os.environ[name]

# A shell's background jobs ignore SIGINT, and the tests of interrupts would wait for ever.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _short_waits_and_own_environment(monkeypatch):
    monkeypatch.setattr(endpoint, "FIRST_WAIT", 0.01)
    monkeypatch.setattr(batcher, "FIRST_POLL", 0.01)
    monkeypatch.setattr(batch_queue, "FIRST_PAUSE", 0.01)
    monkeypatch.setattr(batcher, "DOUBT_SECONDS", 0.01)
    before = dict(os.environ)
    yield
    for name in os.environ.keys() - before.keys():
        del os.environ[name]


@pytest.fixture
def provider():
    with Provider() as server:
        yield server


@pytest.fixture
def project(tmp_path, provider):
    """The example study, against a provider with planted rates."""
    provider.respond = planted()
    return Folder(tmp_path / "my project", example(provider))


@pytest.fixture
def study(project):
    return project.config["studies"]["deadline"]
