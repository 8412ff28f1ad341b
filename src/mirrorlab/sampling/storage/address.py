"""Where a model's responses came from. Another address may serve other weights under one id."""

import re
from urllib.parse import urlsplit

from mirrorlab.config.models import Model
from mirrorlab.digest import digest
from mirrorlab.sampling.failures import Halt
from mirrorlab.sampling.storage.index import Index

_THIS_MACHINE = re.compile(r"^(127\.0\.0\.1|0\.0\.0\.0|\[::1\])(?=:|$)")


def address_digest(model: Model) -> str:
    """Return a digest of the model's address, without its query, which may hold a token."""
    place = urlsplit(model.api_base or "")
    host = _THIS_MACHINE.sub("localhost", place.netloc.lower())
    return digest([host, place.path.rstrip("/")])[:16]


def require_same_address(name: str, model: Model, index: Index) -> None:
    stored = index.addresses.get((model.id, model.revision))
    if stored and address_digest(model) not in stored and not model.any_address:
        another = "a name such as v2" if model.revision is None else "another name"
        raise Halt(
            f"Its stored responses came from another api_base, which may have served other "
            f"weights. If this is a new model, set models.{name}.revision to {another}. If it is "
            f"the same model wherever it is served, set models.{name}.any_address to true."
        )
