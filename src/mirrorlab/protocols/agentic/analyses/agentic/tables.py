"""Those of a study."""

from ...tables import *  # noqa: F403
