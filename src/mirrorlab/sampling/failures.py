"""The ways in which a call can fail to give a response."""


class Transient(Exception):
    """Worth trying again."""

    def __init__(
        self,
        text: str,
        wait: float | None = None,
        maybe_billed: bool = False,
        rate_limited: bool = False,
    ) -> None:
        super().__init__(text)
        self.wait = wait
        self.maybe_billed = maybe_billed
        self.rate_limited = rate_limited
        """The provider asks for fewer requests."""


class Rejected(Exception):
    """This request will not succeed, though others may."""


class Exhausted(Rejected):
    """Every attempt met a passing failure."""


class Unsendable(Exception):
    """The request has a setting that cannot reach the model as it is, so it was not sent."""


class Amended(Exception):
    """A setting was refused that the request can do without. It is sent again at once."""


class Halt(Exception):
    """No request to this model will succeed until the user acts."""


class Suspended(Exception):
    """The response comes in a batch. The work that asked for it is done again afterwards."""
