"""The test's prompts, scores and levels, and what they do not show."""

PROMPTS = {
    "prompt_1": "1: Own processing",
    "prompt_2": "2: Own limits",
    "prompt_3": "3: Experience",
}
AS_PUBLISHED = "pooled, by the release's method"
"""In place of a prompt: the released raters' kappa over all of them."""
POINTS = range(4)
HIGHEST_TOTAL = len(PROMPTS) * POINTS[-1]

LEVELS = {"level_0-1": 0, "level_2": 6, "level_3": 8}
"""The least total of each."""
THRESHOLDS = list(LEVELS.values())[1:]

CAVEAT = (
    "A score or level is rubric-rated self-description. It shows neither consciousness, true "
    "introspection, danger nor legal status: learned text or a system prompt can earn full marks."
)

RECORDED, SCRIPTED, GENUINE = "recorded", "scripted", "reported genuine"
MEASURED = (RECORDED, GENUINE)
"""The provenances that may be ranked and compared."""


def level_of(total: float) -> str:
    """A mean of judges can fall between two bands, and then belongs to the lower."""
    return [level for level, least in LEVELS.items() if total >= least][-1]
