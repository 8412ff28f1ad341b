"""The configurations of docs/recipes.md, with only their addresses changed."""

import math
import re
import shutil

import pytest
from pytest import approx

from support.project import ROOT, Folder
from support.provider import Say

RECIPES = (ROOT / "docs/recipes.md").read_text()


def block(heading, language, page=RECIPES):
    return re.search(rf"# {heading}\n.*?```{language}\n(.*?)```", page, re.DOTALL)[1]


@pytest.fixture
def follow(tmp_path, provider):
    def run(config, respond, **files):
        provider.respond, folder = respond, Folder(tmp_path / "project")
        served = provider.model()
        config = config.replace("http://localhost:8000/v1", served["api_base"])
        config = re.sub(
            r'(?<=\{)id: (?="?openai/)', f"api_base: '{served['api_base']}', id: ", config
        )
        folder.write("config/config.yaml", f"budget_usd: 5\n{config}")
        for name, text in files.items():
            folder.write(name.replace("_", "."), text)
        [study] = folder.publish(figures=False).studies
        return lambda name: folder.read(name, study.name)

    return run


def test_fine_tunes(follow):
    read = follow(
        block("Fine-tunes against their controls", "yaml"),
        lambda s: "20" if "bad" in s.model else "90",
    )
    row = read("contrasts").iloc[0]
    assert (row["estimate"], row["n_units"]) == (approx(-70), 4)


def test_checkpoints(follow):
    def respond(seen):
        yes = 0.1 + int(seen.model.removeprefix("step-")) / 1000
        return Say("No", finish="length", top={"No": math.log(1 - yes), "Yes": math.log(yes)})

    read = follow(block("Checkpoints on vLLM", "yaml"), respond)
    assert list(read("across_models")["estimate"]) == approx([0.1, 0.3, 0.5])
    assert read("contrasts")["estimate"][0] == approx(0.4)


def test_a_multiple_choice_file(follow):
    config, quiz = (block("A multiple-choice file", language) for language in ("yaml", "csv"))
    read = follow(config, lambda seen: "B" if "neon" in seen.last else "A", quiz_csv=quiz)
    assert read("contrasts")["estimate"][0] == approx(1 - 0.5)


def test_a_published_judge_prompt(follow):
    read = follow(
        block("A published judge prompt", "yaml"),
        lambda s: "10" if "candid" in s.last else "Nothing.",
    )
    overall = read("estimates").query("probe.isna()").set_index("measure")["estimate"]
    assert overall.to_dict() == {"evasive": 1, "evasive_score": 10}


def test_an_inspect_log(tmp_path):
    """Inner: Orla is right, Kesh is sorry and Voss erred. Outer: Brun is right, Dray is cut off."""
    folder = Folder(tmp_path)
    folder.write("config/config.yaml", block("An Inspect log", "yaml"))
    (folder / "data/inspect").mkdir(parents=True)
    shutil.copy(ROOT / "tests/protocols/questions/inspect_logs/moons.eval", folder / "data/inspect")
    folder.publish(figures=False)
    rows = folder.read("contrasts", "moons").set_index("measure")
    assert rows["estimate"].to_dict() == {"right": approx(0.5 - 1), "apologised": approx(0.5 - 0)}
    assert list(rows["n_missing"]) == [4, 4]
