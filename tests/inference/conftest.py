from dataclasses import replace
from functools import cache

import pytest

from inference.model import Model
from inference.rankers import RANKERS
from inference.rankers.base import TrainingOptions
from inference.texts import Text, TrainingSet


@pytest.fixture(scope="session")
def training_set(concepts, examples):
    """The sample's titles, and some of them again as articles, of which half say nothing."""
    titles = [example for example in examples if example.split == "TRAIN"]
    articles = [
        replace(each, text=Text(f"(Oggetto)\n1. {each.text.text}.", "article", each.text.text))
        for each in titles[::3]
    ]
    vague = [
        replace(
            each,
            text=Text("1. Il comma si applica dal giorno seguente.", "article", each.text.text),
        )
        for each in titles[1::3]
    ]
    return TrainingSet(concepts, titles + vague + articles)


@pytest.fixture(scope="session")
def trained(training_set, encoder):
    return cache(lambda name: Model.train(name, training_set, TrainingOptions(encoder=encoder)))


@pytest.fixture(params=RANKERS)
def model(request, trained):
    return trained(request.param)
