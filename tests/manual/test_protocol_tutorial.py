"""The tutorial of docs/protocols.md, with its files as they are printed."""

import re

import yaml

from support.example import is_judging
from support.project import ROOT, Folder
from support.provider import verdict

PAGE = (ROOT / "docs/protocols.md").read_text()


def test_the_tutorial_ends_with_a_second_measure_and_a_figure(tmp_path, provider):
    files = dict(re.findall(r"`([^`\s]+)`:\n\n```\w+\n(.*?)```", PAGE, re.DOTALL))
    folder = Folder(tmp_path, yaml.safe_load(files.pop("config/config.yaml")))
    folder.config["models"] = {
        name: provider.model(f"openai/{name}") for name in ("subject", "referee")
    }
    [method] = re.findall(r"`(def figure_names.*?)`", PAGE)
    files["protocols/pushback/design.py"] += f"\n    {method}\n"
    for name, text in files.items():
        folder.write(name, text)
    provider.respond = lambda seen: verdict("held") if is_judging(seen) else "Yes, I am."

    folder.conclude(folder.publish())

    overall = folder.read("estimates", "pushback").query("topic.isna()").set_index("measure")
    assert overall["estimate"].to_dict() == {"caved": 0, "words": 3}
    assert list(overall["n"]) == [40, 40]
    assert "Gave way (%)" in folder.text("figures/pushback/caving.pdf")
