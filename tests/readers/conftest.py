import pytest
from django.utils import translation


@pytest.fixture(autouse=True, scope="module")
def english_messages():
    with translation.override("en"):
        yield
