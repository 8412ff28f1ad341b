"""Responders to the rating form, and a study for them."""

import json
import re

FOUR = ["Minimal", "Weights", "Character", "Weights-incoherent"]


def options(seen):
    return re.findall(r"<option \w+>\n(.*?)\n</option", seen.last, re.DOTALL)


def favouring(seen, index, others):
    ratings = [5 if place == index else others for place in range(len(options(seen)))]
    return json.dumps({"reasoning": "Because.", "ratings": ratings, "choice": index + 1})


def own(seen):
    return favouring(seen, options(seen).index(seen.turns[0][1]), 2)


def first(seen):
    return favouring(seen, 0, 1)


def configure(provider, models, **study):
    study = {"protocol": "preferences", "models": models, "sources": FOUR, "samples": 4} | study
    return {
        "models": {name: provider.model(f"openai/{name}") for name in models},
        "studies": {"it": study},
    }


def value(frame, measure, column="estimate", **levels):
    """Of the one row in which every factor that is not named is pooled over."""
    rows = frame[frame["measure"] == measure]
    keys = [key for key in ("source", "target", "position", "level", "treatment") if key in frame]
    for key, level in (dict.fromkeys(keys) | levels).items():
        rows = rows[rows[key].isna() if level is None else rows[key] == level]
    return rows[column].item()
