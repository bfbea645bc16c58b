import pytest

from inference.model import Model
from inference.rankers import RANKERS
from inference.rankers.base import TrainingOptions
from inference.texts import TrainingSet


@pytest.fixture(scope="session", params=RANKERS)
def model(request, concepts, examples):
    training = [example for example in examples if example.split == "TRAIN"]
    return Model.train(request.param, TrainingSet(concepts, training), TrainingOptions())
