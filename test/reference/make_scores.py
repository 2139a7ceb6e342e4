"""Writes random gold and predicted records, and the scores that scikit-learn and seqeval give for them."""

import json
import random
from pathlib import Path

import numpy as np
from seqeval.metrics import f1_score as span_f1
from sklearn import metrics
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.preprocessing import MultiLabelBinarizer

AREAS = {"P1": "Mortality", "P0": "Physiological", "P30": "Life impact", "P35": "Resource use", "P38": "Adverse effects"}
PIBOSO = ["population", "intervention", "background", "outcome", "study design", "other"]
WORDS, SENTENCE = 40, 8
TEXT = " ".join(["ab"] * WORDS)
random.seed(0)


def bounds(first, last):
    return {"start": 3 * first, "end": 3 * last - 1}


def some(labels):
    return random.sample(labels, random.choice([1, 1, 2]))


def spans_near(gold):
    spans = []
    for slot in range(0, WORDS, 5):
        same = [span for span in gold if slot <= span["start"] // 3 < slot + 5]
        if same and random.random() < 0.6:
            spans.append({**same[0], "labels": same[0]["labels"] if random.random() < 0.7 else some(list(AREAS))})
        elif random.random() < 0.6:
            first = slot + random.randrange(3)
            spans.append({**bounds(first, first + random.randint(1, 3)), "labels": some(list(AREAS))})
    return spans


def tags(spans):
    result = ["O"] * WORDS
    for span in spans:
        for word in range(span["start"] // 3, span["end"] // 3 + 1):
            result[word] = ("B" if word * 3 == span["start"] else "I") + "-X"
    return result


def scores_for(labels, right):
    return {label: round(0.7 * random.random() + 0.3 * (label in right), 1) for label in labels}


def f1(gold, predicted, labels, average):
    rows = MultiLabelBinarizer(classes=labels).fit_transform
    return metrics.f1_score(rows(gold), rows(predicted), average=average, zero_division=0)


def areas(span):
    return [AREAS[label] for label in span["labels"]]


def shared(a, b):
    return min(a["end"], b["end"]) - max(a["start"], b["start"])


gold, predicted, typed = [], [], []
for number in range(12):
    record = {"id": str(number), "text": TEXT}
    outcomes = spans_near([])
    sentences = [{**bounds(first, first + SENTENCE), "labels": some(PIBOSO)} for first in range(0, WORDS, SENTENCE)]
    sentences[0].update(labels=["other"], heading=True)
    guesses = [{**sentence, "scores": scores_for(PIBOSO, sentence["labels"])} for sentence in sentences]
    guesses = [{**guess, "labels": [label for label in PIBOSO if guess["scores"][label] >= 0.6]} for guess in guesses]
    gold.append({**record, "outcomes": outcomes, "sentences": sentences})
    predicted.append({**record, "outcomes": spans_near(outcomes), "sentences": guesses})
    typed.append({**record, "outcomes": [{**span, "labels": some(list(AREAS)), "scores": scores_for(AREAS.values(), areas(span))} for span in outcomes]})

gold_tags, predicted_tags = ([tags(record["outcomes"]) for record in side] for side in (gold, predicted))
flat_gold, flat_predicted = sum(gold_tags, []), sum(predicted_tags, [])
pairs = [(span, max(b["outcomes"], key=lambda other: shared(span, other))) for a, b in zip(gold, predicted) for span in a["outcomes"]]
pairs = [(areas(a), areas(b)) for a, b in pairs if shared(a, b) > 0]
rows = [pair for a, b in zip(gold, predicted) for pair in zip(a["sentences"], b["sentences"])]
prose = [(a, b) for a, b in rows if "heading" not in a]
prose_labels = [[a["labels"] for a, _ in prose], [b["labels"] for _, b in prose]]
given = [pair for a, b in zip(gold, typed) for pair in zip(a["outcomes"], b["outcomes"])]
truth = [[area in areas(a) for area in AREAS.values()] for a, _ in given]
ranked = [list(b["scores"].values()) for _, b in given]


def auc(some_rows):
    return metrics.roc_auc_score([[label in a["labels"] for label in PIBOSO] for a, _ in some_rows], [list(b["scores"].values()) for _, b in some_rows], average="micro")


headline = {
    "exactF1": span_f1(gold_tags, predicted_tags),
    "wordF1": metrics.f1_score([tag != "O" for tag in flat_gold], [tag != "O" for tag in flat_predicted]),
    "bioMacroF1": metrics.f1_score(flat_gold, flat_predicted, average="macro"),
    "areaMacroF1": f1(*zip(*pairs), list(AREAS.values()), "macro"),
    "rocAuc": auc(rows),
    "rocAucProse": auc(prose),
    "microF1": f1(*prose_labels, PIBOSO, "micro"),
    "macroF1": f1(*prose_labels, PIBOSO, "macro"),
}
ranking = {f"nDCG@{n}": metrics.ndcg_score(truth, ranked, k=n) for n in (1, 3, 5)}
ranking.update({"P@1": metrics.dcg_score(truth, ranked, k=1), "P@5": np.mean(truth)})

sentences = [" ".join(random.choices("pain fell rose zinc adults trial".split(), k=5)) for _ in range(30)]
holds = [("pain" in sentence) != (random.random() < 0.2) for sentence in sentences]
counts = CountVectorizer(ngram_range=(1, 2), min_df=2).fit_transform(sentences)
bayes = {"sentences": sentences, "holds": holds, "scores": MultinomialNB().fit(counts, holds).predict_proba(counts)[:, 1].tolist()}

ratings = [[random.choice("aabc") for _ in range(40)]]
ratings.append([rating if random.random() < 0.6 else random.choice("abcd") for rating in ratings[0]])

expected = {
    "gold": gold,
    "predicted": predicted,
    "typed": typed,
    "headline": {key: 100 * value for key, value in headline.items()},
    "ranking": {key: 100 * value for key, value in ranking.items()},
    "givenSpanMacroF1": 100 * f1([areas(a) for a, _ in given], [areas(b) for _, b in given], list(AREAS.values()), "macro"),
    "bayes": bayes,
    "agreement": {"ratings": ratings, "kappa": metrics.cohen_kappa_score(*ratings)},
}
(Path(__file__).parent.parent / "fixtures" / "scores.json").write_text(json.dumps(expected))
