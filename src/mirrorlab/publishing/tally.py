"""Sentences that sum up a family of two-sided contrasts too large to give one by one."""

import pandas as pd

from mirrorlab.stats import ALPHA


def contrast_tally(rows: pd.DataFrame, what: str) -> str:
    """Return how many of `what`, such as "pairs of foils", differ, and what that covers."""
    tested = rows.dropna(subset="p")
    if tested.empty:
        return f"No difference between {what} could be tested: there are too few known outcomes."
    scopes = tested["covers"].unique()
    scope = scopes[0] if len(scopes) == 1 else "the stimuli used"
    sentences = [f"Between {what}, {_count(rows, 'p')}. That covers {scope}."]
    if "general_p" in rows and rows["general_p"].notna().any():
        over = rows["general_over"].dropna().iloc[0]
        sentences.append(f"Over {over}s like these, {_count(rows, 'general_p')}.")
    if (tested["p_adjusted"] >= ALPHA).any():
        sentences.append("A result that is not significant does not show absence.")
    return " ".join(sentences)


def _count(rows: pd.DataFrame, p: str) -> str:
    tested = rows[p].count()
    found = (rows[f"{p}_adjusted"] < ALPHA).sum()
    parts = [f"the difference is significant in {found} of {tested} tested"]
    if removed := (rows[p] < ALPHA).sum() - found:
        parts.append(f"Holm's adjustment removes the significance of {removed} more")
    if tested < len(rows):
        parts.append(f"{len(rows) - tested} could not be tested")
    return "; ".join(parts)
