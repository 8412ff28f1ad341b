import pytest

from support.project import Folder


@pytest.fixture
def questions(tmp_path, provider):
    """Makes a project with one study, `it`. Each model is named with its traits."""

    def make(models=None, route="hosted_vllm", **keys):
        models = models or {"m": {}}
        free = {"price": {"input": 0, "output": 0}, "max_concurrency": 32}
        config = {
            name: provider.model(f"{route}/{name}", traits=traits, **free)
            for name, traits in (models | {"referee": {}}).items()
        }
        study = {"protocol": "questions", "models": list(models), "probes": ["One?", "Two?"]}
        study |= {"samples": 1, "measures": {"yes": {"regex": "(?i)yes"}}} | keys
        return Folder(tmp_path / "project", {"models": config, "studies": {"it": study}})

    return make
