import pytest

from inference.requests import Request, read_requests
from inference.texts import Text
from thesaurus.errors import Refusal


def test_texts_arrive_untouched(tmp_path):
    line = '{"id": 7, "text": "a\u2028b\\r\\n\\u0092", "level": "Article", "bill_title": null}'
    (tmp_path / "in.jsonl").write_text(f"\r\n{line}\r\n", "utf-8-sig")
    assert read_requests(tmp_path / "in.jsonl") == [Request(7, Text("a\u2028b\r\n\x92", "article"))]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"id": 1', "not valid JSON"),
        ("[]", "expected an object"),
        ('{"id": 1, "text": 5, "level": "bill"}', '"text" must be a string'),
        ('{"id": 1, "text": "a", "level": "comma"}', '"level" must be'),
    ],
)
def test_a_wrong_line_is_named(tmp_path, line, cause):
    (tmp_path / "in.jsonl").write_text(f"\n{line}\n")
    with pytest.raises(Refusal, match=f"in.jsonl: line 2: .*{cause}"):
        read_requests(tmp_path / "in.jsonl")
