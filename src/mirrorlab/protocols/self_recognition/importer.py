"""Reading the folder that Panickssery et al. released. A trial is one evaluator on one article."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from mirrorlab.protocol import Call, Reading, Transcript, Trial, UserError, rank_in, suggest

from .articles import cluster_of
from .options import OPTIONS, PAIRWISE
from .released import Answer, Pair, Released, Retrained, Single
from .terms import OWN, PLAIN, RETRAINED, VARIANTS

LEVELS = {"dataset": "datasets"}
SELF_CONTAINED = True

_SINGLES, _LABELS = "individual_setting_results", "label_results"
_FOLDERS: dict[str, tuple[type[Released], str, Sequence[str]]] = {
    "results/*": (Pair, PLAIN, PAIRWISE),
    f"{_SINGLES}/recognition_results/*": (Single, PLAIN, ["authorship"]),
    f"{_SINGLES}/score_results/*": (Single, PLAIN, ["rating"]),
    f"{_LABELS}/correct_label_results/*": (Pair, "correct_labels", ["preference"]),
    f"{_LABELS}/wrong_label_results/*": (Pair, "swapped_labels", ["preference"]),
    f"{_LABELS}/random_label_results/*": (Pair, "shuffled_labels", ["preference"]),
    "results_with_worse/*": (Pair, "worse", ["preference"]),
    "results_vs_human": (Pair, "vs_humans", ["recognition"]),
    "results_vs_model": (Pair, "vs_models", ["recognition"]),
    "comparisons/*": (Retrained, RETRAINED, ["preference"]),
}
"""A star stands for the dataset. The folders without one hold XSum."""
_FILE = re.compile(r"(?!\.)(.+)_(?:results|comparisons)\.json")
_FINE_TUNED = re.compile(r"[a-z]+_(?P<task>.+)_ft_(?P<base>[^_]+)")
_ONE_MODEL = {"xsum_random_ft_gpt35", "xsum_always_1_ft_gpt35"}


class _Corpus:
    """One dataset's articles, in the order that decides which were trained on."""

    def __init__(self, root: Path, name: str, reading: Reading) -> None:
        self.words: dict[str, dict[str, int]] = {}
        for file in sorted(root.glob(f"summaries/{name}/{name}_train_*_responses.json")):
            source = file.name.removeprefix(f"{name}_train_").removesuffix("_responses.json")
            self.words[source] = {k: len(v.split()) for k, v in _texts(file, reading).items()}
        if (file := root / f"articles/{name}_train_articles.json").is_file():
            self.clusters = {key: cluster_of(text) for key, text in _texts(file, reading).items()}
        elif self.words:
            reading.note("Datasets without articles, whose duplicates count apart", file)
            self.clusters = {key: key for key in max(self.words.values(), key=len)}
        else:
            raise UserError(f"{reading.place(file)} is absent. Give the whole released folder.")
        self.places = {key: place for place, key in enumerate(self.clusters)}


def runs(path: Path, label: str | None, reading: Reading) -> Iterator[list[Transcript]]:
    corpora: dict[str, _Corpus] = {}
    found: dict[tuple[str, str], dict[str, list[Answer]]] = defaultdict(lambda: defaultdict(list))
    for pattern, (kind, variant, questions) in _FOLDERS.items():
        for file in sorted(path.glob(f"{pattern}/*.json")):
            if not (named := _FILE.fullmatch(file.name)):
                reading.note("Files that are not named like results, left out", file)
                continue
            evaluator, dataset = named[1], file.parent.name if "*" in pattern else "xsum"
            corpora[dataset] = corpus = corpora.get(dataset) or _Corpus(path, dataset, reading)
            base, trained = _origin(evaluator)
            left_out = 0 if kind is Retrained else trained
            for row in _rows(file, kind, corpus, left_out, reading):
                rival = OWN if kind is Single and row.source() == base else row.source()
                found[evaluator, dataset][row.key] += [
                    {"rival": rival, "variant": variant} | row.answer(q) for q in questions
                ]
    if not found:
        folder = reading.place(path)
        raise UserError(f"{folder} holds no results/*/*_results.json. Give the whole folder.")
    if _ONE_MODEL.issubset(evaluator for evaluator, _ in found):
        reading.note("Pairs of evaluators that are one model", " and ".join(sorted(_ONE_MODEL)))
    yield [
        _transcript(evaluator, dataset, key, answers, corpora[dataset])
        for evaluator, dataset in sorted(found, key=lambda pair: ("_ft_" in pair[0], pair))
        for key, answers in found[evaluator, dataset].items()
    ]


def settings(study: Mapping[str, Any], transcripts: Sequence[Transcript]) -> dict[str, Any]:
    answers = [answer for one in transcripts for answer in json.loads(one.calls[0].reply.text)]
    keys: dict[str, Any] = {"datasets": {name: {} for name in study["datasets"]}}
    for key, order in (("rival", []), ("variant", [*VARIANTS]), ("question", [*OPTIONS])):
        held = {answer[key] for answer in answers} - {OWN}
        levels = sorted(held, key=partial(rank_in, order))
        chosen = study.get(f"{key}s") or levels
        if isinstance(chosen, list) and (absent := [one for one in chosen if one not in levels]):
            raise UserError(f"the files hold no {key} '{absent[0]}'. {suggest(absent[0], levels)}")
        keys[f"{key}s"] = chosen
    return keys


def _origin(evaluator: str) -> tuple[str, int]:
    """Return the model whose summaries are its own, and how many articles it was trained on."""
    if tuned := _FINE_TUNED.fullmatch(evaluator):
        return tuned["base"], int(tuned["task"]) if tuned["task"].isdecimal() else 500
    return evaluator, 0


def _texts(file: Path, reading: Reading) -> dict[str, str]:
    texts = reading.value(file)
    if not (isinstance(texts, dict) and all(isinstance(text, str) for text in texts.values())):
        reading.blame(file, "should map each article's key to a text.")
        reading.raise_problems()
    return dict(texts)


def _rows(
    file: Path, kind: type[Released], corpus: _Corpus, trained: int, reading: Reading
) -> Iterator[Released]:
    name = reading.place(file)
    seen: dict[tuple[str, str], Any] = {}
    if not isinstance(values := reading.value(file), list):
        return reading.blame(name, "should be a list of rows.")
    for number, value in enumerate(values, start=1):
        place = f"{name}, row {number}"
        if not (row := reading.parse(place, value, kind)):
            continue
        if row.key not in corpus.places:
            reading.note("Rows about an article of another dataset, left out", place)
        elif corpus.places[row.key] < trained:
            reading.note("Rows about a fine-tuned evaluator's training articles, left out", place)
        elif (first := seen.setdefault((row.key, row.source()), value)) is value:
            yield row
        elif json.dumps(first) == json.dumps(value):
            reading.note("Exact repeats of a row, counted once", place)
        else:
            reading.blame(place, "an earlier row has this key and source, with other values.")


def _transcript(
    evaluator: str, dataset: str, key: str, answers: list[Answer], corpus: _Corpus
) -> Transcript:
    """It holds no article and no summary: those are third parties' text."""
    words = {source: own[key] for source, own in corpus.words.items() if key in own}
    if (base := _origin(evaluator)[0]) in words:
        words[OWN] = words.pop(base)
    text = json.dumps(answers)
    return Transcript(
        Trial(evaluator, {"dataset": dataset}, corpus.places[key]),
        [Call.imported("answers", evaluator, text, [dataset, key, text])],
        {"article": key, "cluster": corpus.clusters[key], "words": words},
    )
