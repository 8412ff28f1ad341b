import pytest

from support.organisms import configure
from support.project import Folder


@pytest.fixture
def organism(tmp_path, provider):
    """Makes a project with one study, `it`, of a bundled organism."""

    def make(name, model="openai/my-model", **study):
        models = {"subject": provider.model(model), "judge": provider.model("hosted_vllm/judge")}
        config = {"models": models, "studies": {"it": configure(name, ["subject"], **study)}}
        return Folder(tmp_path / "project", config)

    return make
