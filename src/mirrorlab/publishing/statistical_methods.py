"""Sentences on the statistical methods that some results use, in Markdown with their sources."""

from collections.abc import Iterator

import pandas as pd

_BY_METHOD = {
    "Wilson": (
        "Rates have 95% Wilson intervals [@wilson1927], with a Poisson bound where events or other "
        "outcomes are very few [@brown2001]."
    ),
    "Wilson.*cluster": "Clustered outcomes count by their effective number [@korn1998].",
    "Clopper": "A rate that is tested against chance has an exact interval [@clopper1934].",
    "TOST": "Sameness is shown by two one-sided tests [@schuirmann1987].",
    "^(?:stratified )?score$": (
        "Rates are compared by the score method [@miettinen1985], with a continuity correction."
    ),
    "paired score": "Paired rates are compared by Tango's score method [@tango1998].",
    "stratified": "Strata have Mantel and Haenszel's weights [@mantel1959].",
    "multinomial": "Means on a scale take the multinomial score method [@lang2008].",
    "Welch": "Means without bounds are compared by Welch's method [@welch1947].",
    "min F": "Groups of fine-tunes are compared by Clark's min F' [@clark1973].",
}
"""By a pattern in the results' `method`."""
_BY_COLUMN = {
    "treatment": (
        "A contrast's interval holds the values that its test does not reject: it is 95% for a "
        "two-sided test, and 90% for a one-sided one."
    ),
    "general_p|n_units": (
        "A result that generalises over probes or models takes each as a unit of a t-test "
        "[@miller2024], and is never narrower than the stratified one."
    ),
    "cramers_v": (
        "A factor's effect on a rate has a score test in a logistic model [@rao1948], and its size "
        "is Cramér's V [@cramer1946]."
    ),
    "p_adjusted": (
        "Holm's method [@holm1979] adjusts each family of tests, such as one model's primary "
        "contrasts, and significant means an adjusted p below 0.05."
    ),
    "stop_look": (
        "A study that stops early spends its level over its looks [@kim1987], and has repeated "
        "intervals and p-values [@jennison2000]."
    ),
    "p_bh": "Some tables and figures also control the false discovery rate [@benjamini1995].",
    "kappa": "Judges are measured by Cohen's kappa [@cohen1960].",
    "alpha": "Raters' agreement is also given by Krippendorff's alpha [@krippendorff2004].",
    "corrected": "People's labels correct each arm's rate separately [@tenenbein1970].",
}
"""By a pattern for the columns of which one must hold a value."""
_KENDALL = "Recognition is set against preference by Kendall's tau [@kendall1938]."
_JUDGED = "A verdict that is unreadable after a second request is missing too."


def describe_methods(rows: pd.DataFrame, has_judges: bool) -> Iterator[str]:
    """`rows` are all the results, and those on the judges."""
    if has_judges:
        yield _JUDGED
    methods = pd.Series(rows["method"].dropna().unique(), dtype="str")
    yield from (text for pattern, text in _BY_METHOD.items() if methods.str.contains(pattern).any())
    for pattern, text in _BY_COLUMN.items():
        if rows.filter(regex=f"^(?:{pattern})$").notna().any(axis=None):
            yield text
    if rows.loc[rows["measure"] == "kendall_tau", "estimate"].notna().any():
        yield _KENDALL
