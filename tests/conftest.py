import shutil

import pytest
from hypothesis import settings as hypothesis_settings

from annotation.importing import import_bill
from annotation.readers import read_bill
from annotation.units import Unit
from inference import releases, training_data
from inference.datasets import read_dataset
from inference.rankers.base import TrainingOptions
from senato_classifier.first_run.data_folder import SAMPLE_FOLDER
from tests.installation import Installation
from tests.support import BILL, run_jobs
from thesaurus import search, versions
from thesaurus.teseo_json import read_teseo
from thesaurus.text import words

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


@pytest.fixture(autouse=True)
def fresh_state(settings, tmp_path):
    settings.MODEL_STORE = tmp_path / "models"
    # Ids of versions recur when a test's rows are rolled back.
    versions.concepts_of.cache_clear()
    search._names.cache_clear()


@pytest.fixture(scope="session")
def data_folder(tmp_path_factory):
    """The sample with codes that a real installation accepts, and that TESEO does not use."""
    folder = shutil.copytree(SAMPLE_FOLDER, tmp_path_factory.mktemp("data") / "data")
    for path in (folder / "teseo.json", folder / "titles_dataset.csv"):
        path.write_text(path.read_text("utf-8").replace("9900", "0009"), "utf-8")
    return folder


@pytest.fixture(scope="session")
def concepts(data_folder):
    return read_teseo(data_folder / "teseo.json")


@pytest.fixture(scope="session")
def examples(data_folder):
    return read_dataset(data_folder / "titles_dataset.csv")


@pytest.fixture(scope="session")
def code(concepts):
    return {concept.label: concept.code for concept in concepts}


@pytest.fixture(scope="session")
def encoder(tmp_path_factory, examples):
    """The folder of a tiny untrained BERT."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    folder = tmp_path_factory.mktemp("encoder")
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    tokens += sorted({word for example in examples for word in words(example.text.text)})
    BertTokenizer(vocab={token: at for at, token in enumerate(tokens)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(tokens), num_hidden_layers=1, **sizes)).save_pretrained(
        folder
    )
    return str(folder)


@pytest.fixture
def version(db, concepts):
    return versions.publish(concepts, "teseo.json").version


@pytest.fixture
def release(version, examples):
    training_data.store_dataset("titles_dataset.csv", "checksum", examples)
    release = releases.train_release("tfidf", TrainingOptions())
    releases.activate(release)
    return release


@pytest.fixture
def user(django_user_model):
    return django_user_model.objects.create_user("documentalist", password="correct horse")


@pytest.fixture
def colleague(django_user_model):
    return django_user_model.objects.create_user("colleague")


@pytest.fixture
def signed_in(client, user):
    client.force_login(user)
    return client


@pytest.fixture
def bill(version):
    return import_bill(read_bill("bill.txt", BILL.encode()), "bill.txt").bill


@pytest.fixture
def unit(bill, release):
    """The first article, with its shortlist made."""
    run_jobs()
    return Unit(bill, bill.articles.first())


@pytest.fixture
def installation(tmp_path):
    with Installation(tmp_path) as installation:
        yield installation
