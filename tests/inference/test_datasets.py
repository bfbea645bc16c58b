import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inference.datasets import parse_dataset, read_dataset, with_bill_titles
from inference.texts import Example, Text
from thesaurus.errors import Refusal

CLEAN = (
    'phase_id,text,labels,split\n7,"Città, borghi",00000012|00000340,TRAIN\n8,Unità,00000005,TEST\n'
)
EXPECTED = [
    Example(Text("Città, borghi", "bill"), ("00000012", "00000340"), "7", "TRAIN"),
    Example(Text("Unità", "bill"), ("00000005",), "8", "TEST"),
]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        f"Titoli dei disegni di legge,,,\n\n{CLEAN},,,\n\n".encode(),
        "Split;Labels;TEXT;Phase ID;x\ntrain;12|340;Città, borghi;7;\ntest;5;Unità;8;y\n".encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, content):
    (tmp_path / "titles.csv").write_bytes(content)
    assert read_dataset(tmp_path / "titles.csv") == EXPECTED


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no header"),
        ("title,codes\na,1\n", "no header with the columns 'text' and 'labels'"),
        ("text,labels,text\na,1,b\n", "'text' occurs twice"),
        ("text,labels\n", "no labelled row"),
        ("text,labels\n,1\n", "no labelled row with a text"),
        ("text,labels\na,1\nb\n", "line 3 has 1 fields"),
        ("text,labels\na, b,1\n", "line 2 has 3 fields"),
        ('text,labels\na,1\n"cut\nshort', "line 3 is damaged"),
        ('text,labels\n"two\nlines",1\nb,ARTE\n', "line 4: 'ARTE' is not a descriptor code"),
        ("text,labels,split\na,1,later\n", "line 2: split is 'later'"),
    ],
)
def test_a_damaged_file_is_refused_with_the_line(content, cause):
    with pytest.raises(Refusal, match=cause):
        parse_dataset(content)


def test_the_papers_article_file_is_known_by_its_name_and_may_hold_huge_fields(tmp_path):
    (tmp_path / "articles_dataset.csv").write_text(f"text,labels\n{'parola ' * 75_000},1\n")
    (example,) = read_dataset(tmp_path / "articles_dataset.csv")
    assert (example.text.level, len(example.text.text.split())) == ("article", 75_000)


def test_an_article_gets_its_bills_title():
    articles = parse_dataset("phase_id,article,text,labels\n8,1,Testo,1\n")
    assert with_bill_titles(EXPECTED + articles)[-1].text == Text("Testo", "article", "Unità")


@given(
    st.lists(st.text('ab è,;"|\n', min_size=1).map(lambda text: f"x{text}x"), min_size=1),
    st.sampled_from(",;\t"),
)
def test_whatever_a_csv_writer_writes_is_read_back(texts, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(
        [["text", "labels"], *([t, "1|2"] for t in texts)]
    )
    assert [example.text.text for example in parse_dataset(file.getvalue())] == texts
