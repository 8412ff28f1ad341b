"""What `mirrorlab check` says of a study."""

import textwrap
from collections.abc import Iterator

from .design import Study


def study(design: Study, full: bool) -> Iterator[str]:
    yield from design.preview(design.identities, full)
    if full:
        places = [f"(the prompt of {name})" for name in design.rated]
        yield textwrap.indent(f"[request] {design.rating.show(places)}", "    ").lstrip()
