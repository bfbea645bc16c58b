from hypothesis import given
from hypothesis import strategies as st

from annotation.highlights import paragraphs


@given(
    st.text("ab <🙂\u0300\r\n", max_size=30),
    st.lists(st.tuples(*[st.integers(0, 30)] * 2), max_size=4),
)
def test_exactly_the_evidence_is_marked_and_no_text_is_lost(text, spans):
    lines = paragraphs(text, 0, len(text), spans)
    marks = [piece.rank is not None for line in lines for piece in line for _ in piece.text]

    assert "\n".join("".join(piece.text for piece in line) for line in lines) == text
    assert marks == [
        any(start <= position < end for start, end in spans)
        for position, character in enumerate(text)
        if character != "\n"
    ]
