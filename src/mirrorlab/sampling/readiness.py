"""What can be known of a model before it is called."""

from collections.abc import Iterable

from mirrorlab.config.models import Model
from mirrorlab.sampling.failures import Halt
from mirrorlab.sampling.local.install import why_unavailable
from mirrorlab.sampling.money.bills import Bills, reservation
from mirrorlab.sampling.money.prices import price_of
from mirrorlab.sampling.providers.client import Client
from mirrorlab.sampling.request import Request


def require_ready(name: str, model: Model, requests: Iterable[Request], bills: Bills) -> None:
    """Raise Halt if a run would stop at these requests, and NoKey only if all else is well."""
    if model.is_local:
        if reason := why_unavailable():
            raise Halt(reason)
        return
    client = Client(name, model)
    price_of(name, model)
    for request in requests:
        client.require_sendable(request)
        bills.require_bounded(name, request, reservation(name, model, request))
    client.require_key()
