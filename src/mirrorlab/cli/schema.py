"""`mirrorlab schema`."""

import json
from pathlib import Path

from mirrorlab.cli.options import Directory
from mirrorlab.project.schema import json_schema


def schema(directory: Directory = Path()) -> None:
    """Print a JSON Schema of the configuration, for editors."""
    print(json.dumps(json_schema(directory), indent=1, sort_keys=True))
