import json
import os
import shutil
import subprocess
import sys

import jsonschema
import pytest
import yaml
from typer.testing import CliRunner

from mirrorlab.cli import app

from support.project import ROOT, Folder

PRESETS = sorted(ROOT.glob("config/presets/*.yaml"))
MODULE = """
from mirrorlab import SNAKEFILE

configfile: "host.yaml"

module lab:
    snakefile: SNAKEFILE
    config: config["lab"]

use rule * from lab as lab_*

rule summary:
    input: "results/deadline/tables/rates.csv"
    output: "summary.txt"
    params: greeting=config["greeting"]
    shell: "echo {params.greeting} > {output}"
"""


def mirrorlab(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments))).output


def test_a_preset_project_is_planned_with_its_own_snakefile(tmp_path):
    assert "fill in your keys" in mirrorlab("init", tmp_path / "new", "--preset", "organisms-smoke")
    folder = Folder(tmp_path / "new", workflow=tmp_path / "new")
    assert "Of the budget of $0.00" in folder.snakemake("plan", "--config", "only=icl").output
    assert "/.env" in (folder / ".gitignore").read_text()
    assert not (folder / "data").exists()


def test_run_finds_a_cache_where_the_home_takes_no_folder(tmp_path):
    """Its environment is marked as installed, so nothing is."""
    checkout = Folder(tmp_path.resolve() / "My Drive")
    shutil.copy(ROOT / "run", checkout.path)
    for name in ("envs/requirements.txt", "pyproject.toml", "home"):
        checkout.write(name, "")
    pins = subprocess.check_output(["cksum"], input=f"{checkout.path}\n", text=True)
    checkout.write(".venv/.pins", pins)
    env = {"PATH": os.environ["PATH"], "HOME": str(checkout / "home")}
    command = [checkout / "run", "printenv", "XDG_CACHE_HOME"]
    printed = subprocess.check_output(command, env=env, text=True)
    assert printed == f"{checkout.path}/.snakemake/cache\n"


def test_init_replaces_nothing(tmp_path):
    (tmp_path / "Snakefile").write_text("mine")
    assert "Snakefile exists" in mirrorlab("init", tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["Snakefile"]
    assert "Did you mean 'clone'?" in mirrorlab("init", tmp_path / "other", "--preset", "clones")


def test_list_names_everything_and_a_projects_own(tmp_path):
    shutil.copytree(ROOT / "tests/fixtures/protocols", tmp_path / "protocols")
    listed = {line.split()[0] for line in mirrorlab("list", "-d", tmp_path).splitlines() if line}
    organisms = [path.parent.name for path in ROOT.glob("data/stimuli/organisms/*/manifest.yaml")]
    assert {"srt", "debate", "Weights", *organisms, *(path.stem for path in PRESETS)} <= listed
    assert "Weights" not in mirrorlab("list", "presets")


def test_the_workflow_is_a_module_of_another(project, provider):
    host = Folder(project.path, workflow=project.path)
    host.write("Snakefile", MODULE)
    host.write("host.yaml", {"greeting": "hello", "lab": project.config})
    assert "never calls one" in host.snakemake("summary", fails=True).output
    host.snakemake("lab_all", "--config", "greeting=ignored")
    assert list(host.read("estimates")["estimate"]) == [0.1, 0.6, 0.1, 0.6]
    assert host.snakemake("summary").jobs == {"summary": 1}
    assert (host / "summary.txt").read_text() == "hello\n"


@pytest.fixture(scope="module")
def validator():
    return jsonschema.Draft202012Validator(json.loads((ROOT / "config/schema.json").read_text()))


def test_the_committed_schema_is_current(validator):
    printed = subprocess.check_output(
        [sys.executable, "-c", "from mirrorlab.cli import app; app()", "schema"], cwd=ROOT
    )
    assert json.loads(printed) == validator.schema, "run: mirrorlab schema > config/schema.json"


@pytest.mark.parametrize("path", [ROOT / "config/config.yaml", *PRESETS], ids=lambda p: p.stem)
def test_the_schema_takes_every_bundled_configuration(validator, path):
    assert not [error.message for error in validator.iter_errors(yaml.safe_load(path.read_text()))]


@pytest.mark.parametrize(
    "change", [{"sampels": 3}, {"samples": "many"}, {"combine": "vote"}, {"protocol": "organisms"}]
)
def test_the_schema_finds_mistakes(validator, project, study, change):
    assert validator.is_valid(project.config)
    study |= change
    assert not validator.is_valid(project.config)
