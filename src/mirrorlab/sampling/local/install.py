"""Finding llama-server, or installing it from envs/llama-cpp.yaml."""

import logging
import shutil
import subprocess
from pathlib import Path

from filelock import FileLock

from mirrorlab.config.files import BUNDLE
from mirrorlab.config.yaml_text import read_yaml
from mirrorlab.digest import digest
from mirrorlab.sampling.failures import Halt
from mirrorlab.sampling.local.cache import cache_folder

ENVIRONMENT = BUNDLE / "envs/llama-cpp.yaml"

log = logging.getLogger(__name__)


def why_unavailable() -> str | None:
    try:
        cache_folder()
    except Halt as halt:
        return str(halt)
    if _installed() or _conda_tool():
        return None
    return (
        "Local models need llama-server on PATH, or micromamba, mamba or conda to install it. "
        "None of these was found."
    )


def llama_server() -> Path:
    with FileLock(cache_folder() / "install.lock"):
        return _installed() or _install()


def _prefix() -> Path:
    return cache_folder() / f"llama-cpp-{digest(ENVIRONMENT.read_text())[:12]}"


def _installed() -> Path | None:
    if on_path := shutil.which("llama-server"):
        return Path(on_path)
    return _prefix() / "bin/llama-server" if (_prefix() / "complete").exists() else None


def _conda_tool() -> str | None:
    return next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)


def _install() -> Path:
    if not (tool := _conda_tool()):
        raise Halt(why_unavailable())
    prefix = _prefix()
    log.info("Installing llama.cpp in %s; this happens once.", prefix)
    shutil.rmtree(prefix, ignore_errors=True)
    # Not `env create`: some versions of conda take the file's `nodefaults` for a channel.
    command = [tool, "create", "--yes", "--prefix", str(prefix), "--override-channels"]
    command += ["--channel", "conda-forge", *read_yaml(ENVIRONMENT)["dependencies"]]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise Halt(f"Installing llama.cpp failed; put llama-server on PATH. ({done.stderr[-500:]})")
    (prefix / "complete").touch()
    return prefix / "bin/llama-server"


if __name__ == "__main__":
    print(llama_server())
