"""The example notebooks, in a Jupyter kernel."""

import base64
import io

import nbformat
import pytest
from nbclient import NotebookClient
from PIL import Image

from support.project import ROOT

NOTEBOOKS = sorted(ROOT.glob("examples/*.ipynb"))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
def test_it_runs_and_shows_progress_findings_and_a_figure(path, tmp_path, monkeypatch):
    notebook = nbformat.read(path, as_version=4)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)
    for name in ("JUPYTER_DATA_DIR", "IPYTHONDIR", "TMPDIR"):  # so no kernel of the user's is found
        monkeypatch.setenv(name, str(tmp_path))
    no_backend = "import sys; assert 'matplotlib.pyplot' not in sys.modules"
    notebook.cells += map(nbformat.v4.new_code_cell, [no_backend, "mirrorlab.Project('nowhere')"])
    notebook.cells[-1].metadata["tags"] = ["raises-exception"]
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()

    *outputs, error = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    printed = "".join(output.get("text", "") for output in outputs)
    assert "sample: 100%" in printed and "0 bought" in printed and "Warning" not in printed
    shown = [output["data"] for output in outputs if "data" in output]
    assert any("Figures: " in data["text/plain"] for data in shown)
    pictures = [base64.b64decode(data["image/png"]) for data in shown if "image/png" in data]
    assert len(pictures) == 1 and Image.open(io.BytesIO(pictures[0])).width > 400
    assert len(error["traceback"]) == 1 and "There is no config" in error["traceback"][0]
