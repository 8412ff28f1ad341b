"""Those of a study."""

from ...figures import *  # noqa: F403
