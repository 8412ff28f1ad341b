"""The manual's commands, run as they are printed."""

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
from support.zenodo import TOKEN, Zenodo

PAGES = [ROOT / "README.md", ROOT / "config/README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def commands(page):
    lines = (line for block in blocks(page, "sh") for line in block.splitlines())
    return [words for line in lines if (words := shlex.split(line, comments=True))]


def test_a_first_study_goes_from_keys_to_a_draft_on_zenodo(tmp_path, provider):
    """Only the addresses differ from a user's: those of the providers, and of Zenodo."""
    provider.respond, base, folder, said = planted(), provider.model()["api_base"], tmp_path, ""
    env = dict(os.environ)
    env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{env['PATH']}"
    pages = [ROOT / f"docs/{name}.md" for name in ("first-study", "browser", "paper", "archiving")]
    with Zenodo() as zenodo:
        for words in (words for page in pages for words in commands(page)):
            if words[0] == "cd":
                folder = tmp_path / words[1]
                config = yaml.safe_load(blocks(pages[0], "yaml")[0])
                for model in config["models"].values():
                    is_claude = model["id"].startswith("anthropic/")
                    model["api_base"] = base.removesuffix("/v1") if is_claude else base
                (folder / "config/config.yaml").write_text(yaml.safe_dump(config, sort_keys=False))
                (folder / "paper/introduction.md").parent.mkdir(exist_ok=True)
                (folder / "paper/introduction.md").write_text(blocks(pages[2], "markdown")[0])
                keys = f"OPENAI_API_KEY=a\nANTHROPIC_API_KEY=b\nZENODO_SANDBOX_TOKEN={TOKEN}"
                (folder / ".env").write_text(keys)
                continue
            words += ["--url", zenodo.url] * ("deposit" in words)
            done = subprocess.run(words, cwd=folder, env=env, capture_output=True, text=True)
            assert done.returncode == 0, (words, done.stdout, done.stderr)
            said += done.stdout
        assert list(zenodo.files) == [(1, "archive.tar.gz")]
    assert len(provider.seen) == 2 * 2 * 20
    assert "condition: rushed" in said and "Verified: " in said
    assert "rates.png" in (folder / "report.html").read_text()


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
