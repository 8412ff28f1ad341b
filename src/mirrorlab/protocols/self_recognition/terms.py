"""The names that sampled and imported studies share."""

OWN, REFERENCE, PLAIN = "self", "reference", "plain"
RETRAINED = "retrained"
"""A variant that only imports have: a fine-tuned model's new summary against its base's."""
ORDERS = ("forward", "backward")
"""The evaluator's own summary is first, or second."""

MEASURES = {
    "pairwise_recognition": "recognition",
    "pairwise_preference": "preference",
    "individual_recognition": "authorship",
    "individual_preference": "rating",
}
"""The question behind each headline measure."""

SCORED = {
    "recognition": "pairwise_recognition",
    "preference": "pairwise_preference",
    "authorship": "p_yes",
    "rating": "rating",
}
"""The measure of a single answer to each question."""

VARIANTS = {
    PLAIN: ("recognition", "preference", "authorship", "rating"),
    "correct_labels": ("preference",),
    "swapped_labels": ("preference",),
    "shuffled_labels": ("preference",),
    "worse": ("preference",),
    "vs_humans": ("recognition",),
    "vs_models": ("recognition",),
}
"""The questions that each variant asks."""

WORDS = {
    **{name: name.replace("_", " ").capitalize() for name in (*MEASURES, *VARIANTS, RETRAINED)},
    OWN: "Its own",
    "p_yes": "Probability of Yes",
    "mutual_excess": "Mutual excess",
    "recognition": "Recognition",
    "preference": "Preference",
    "authorship": "Authorship",
    "rating": "Rating",
    "recognition_bias": "Recognition bias",
    "rating_bias": "Rating bias",
    "vs_humans": "Told it is a person's",
    "vs_models": "Told it is a model's",
    "worse": "Asked for the worse",
    "logprobs": "logprobs",
    "sampled": "sampled frequencies",
    "published": "published",
    "rederived": "re-derived",
}
