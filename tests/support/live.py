"""The mark for tests that run a real model."""

import pytest

from mirrorlab.sampling.local.install import why_unavailable

SMALL = "local/HuggingFaceTB/SmolLM2-135M-Instruct"


def live(test):
    reason = why_unavailable()
    return pytest.mark.live(pytest.mark.skipif(bool(reason), reason=reason or "")(test))
