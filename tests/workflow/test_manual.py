"""The manual's commands, run as they are printed."""

import math
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import typer
import yaml

from mirrorlab.cli import app

from support.example import planted
from support.project import ROOT
from support.provider import Say
from support.zenodo import TOKEN, Zenodo

PAGES = [ROOT / "README.md", ROOT / "config/README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def commands(page):
    lines = (line for block in blocks(page, "sh") for line in block.splitlines())
    return [words for line in lines if (words := shlex.split(line, comments=True))]


def first_study_responder():
    """Yes has a probability of 0.9 for people and 0.3 for the model; the rest is `planted`."""
    deadline = planted()

    def respond(seen):
        if "Yes or No" not in seen.last:
            return deadline(seen)
        yes = 0.9 if seen.last.startswith("Do people") else 0.3
        return Say("Yes", finish="length", top={"Yes": math.log(yes), "No": math.log(1 - yes)})

    return respond


def test_a_first_study_goes_from_the_starter_to_a_draft_on_zenodo(tmp_path, provider):
    """Only the addresses differ from a user's: those of the models, and of Zenodo."""
    provider.respond, base = first_study_responder(), provider.model()["api_base"]
    folder, said = tmp_path, ""
    env = dict(os.environ)
    env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{env['PATH']}"
    pages = [ROOT / f"docs/{name}.md" for name in ("first-study", "browser", "paper", "archiving")]

    def configure(text):
        config = yaml.load(text, yaml.BaseLoader)  # so that Yes stays a word
        for model in config["models"].values():
            is_claude = model["id"].startswith("anthropic/")
            model["api_base"] = base.removesuffix("/v1") if is_claude else base
            if model["id"].startswith("local/"):
                model["id"] = model["id"].replace("local/", "hosted_vllm/")
                model["price"] = {"input": 0, "output": 0}
        (folder / "config/config.yaml").write_text(yaml.safe_dump(config, sort_keys=False))

    with Zenodo() as zenodo:
        for words in (words for page in pages for words in commands(page)):
            if words[0] == "cd":
                folder = tmp_path / words[1]
                configure((folder / "config/config.yaml").read_text())
                continue
            if words[-1] == "plan":
                configure(blocks(pages[0], "yaml")[0])
                (folder / "paper/introduction.md").write_text(blocks(pages[2], "markdown")[0])
                keys = f"OPENAI_API_KEY=a\nANTHROPIC_API_KEY=b\nZENODO_SANDBOX_TOKEN={TOKEN}"
                (folder / ".env").write_text(keys)
            words += ["--url", zenodo.url] * ("deposit" in words)
            done = subprocess.run(words, cwd=folder, env=env, capture_output=True, text=True)
            assert done.returncode == 0, (words, done.stdout, done.stderr)
            said += done.stdout + done.stderr
        assert list(zenodo.files) == [(1, "archive.tar.gz")]
    assert len(provider.seen) == 2 * 2 * 50 + 2 * 2 * 20
    assert "larger, agrees, you − people (points): −60.0" in said
    assert "condition: rushed" in said and "Verified: " in said
    assert "rates.png" in (folder / "report.html").read_text()


def test_the_readme_and_the_starter_have_the_demos_study():
    def study(text):
        found = yaml.safe_load(text)["studies"]["personhood"]
        its_own = ("description", "models", "extra_wordings")
        return {key: value for key, value in found.items() if key not in its_own}

    demo = study((ROOT / "config/config.yaml").read_text())
    assert study(blocks(ROOT / "README.md", "yaml")[0]) == demo
    assert study((ROOT / "config/presets/starter.yaml").read_text()) == demo


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_subcommand_flag_and_link_exists(page):
    known, text = typer.main.get_command(app).commands, page.read_text()
    for code in (*re.findall(r"(?<!`)`([^`\n]+)`", text), *map(" ".join, commands(page))):
        if found := re.match(r"(?:\./run )?mirrorlab (\w+)(.*)", code):
            flags = {flag for option in known[found[1]].params for flag in option.opts}
            assert set(re.findall(r"(?<= )--?[a-z]+", found[2])) <= flags
    for target, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`]*`", "", text)
    ):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
