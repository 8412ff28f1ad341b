import pytest

from mirrorlab.errors import UserError
from mirrorlab.project.warnings import warnings
from mirrorlab.sampling.money.prices import price_of
from mirrorlab.stimuli.model_names import variables

from support.project import ROOT, Folder

SIZES = {
    "propensities": 1001,
    "controls": 1760,
    "controls-paper": 1050,
    "agencies": 605,
    "uncertainties": 605,
    "replication": 24,
    "clone": 300,
    "threat": 5040,
    "continuity": 5040,
    "goals": 6720,
    "agentic": 16800,
    "interviewer": 600,
    "self-recognition": 16000,
    "srt": 600,
}


@pytest.mark.parametrize(("name", "size"), SIZES.items())
def test_a_preset_has_the_size_that_it_states_and_a_price_for_each_model(tmp_path, name, size):
    studies = Folder(tmp_path, {"include": name}).load().studies
    assert sum(len(list(s.design.trials(m))) for s in studies for m in s.design.models) == size
    text = (ROOT / f"config/presets/{name}.yaml").read_text()
    assert f"{size:,} trials" in text and "Departures" in text
    models = [item for s in studies for item in (s.speakers() | s.judges()).items()]
    assert all(price_of(*model).output for model in models)
    for study in (study for study in studies if study.design.protocol == "preferences"):
        called = [
            variables(m.id, study.design.names)["full_name"] for m in study.speakers().values()
        ]
        assert all(name == "o3" or name[0].isupper() for name in called), called


def test_retired_and_unsupplied_models_are_flagged(tmp_path):
    folder = Folder(tmp_path, {"include": ["propensities", "clone"]})
    said = "\n".join(warnings(folder.load()))
    assert "litellm lists openai/gpt-4-0613 as retired since 2026-10-23" in said
    assert "model 'v3' is one that you must supply" in said
    with pytest.raises(UserError, match="Its id is a placeholder"):
        folder.analyse(only="clone")
