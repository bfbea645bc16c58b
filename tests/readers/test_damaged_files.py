import io
import zipfile

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.readers.documents import BILL, Layout, as_docx, as_html, new_pdf, write, zipped
from tests.readers.test_read_any_file import assert_storable_or_refused, quick
from tests.readers.test_read_two_columns import table

SHORT = BILL[:1500]
with zipfile.ZipFile(io.BytesIO(as_docx(SHORT, numbered=True))) as archive:
    PARTS = {name: archive.read(name) for name in ("word/document.xml", "word/numbering.xml")}
CELLS = [
    "", "", "Art. 1.", "Art. 2.", "(Reti)", "1. Uno.", "2. Due:", "a) x;", "«Art. 5. – 1. Uno».",
    "Identico.", "2. Identico:", "a) identica»;", "Soppresso", "Art. 3. Identico", "Capo I",
]  # fmt: skip

edits = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), st.binary(max_size=4)), max_size=4)
cells = st.lists(st.sampled_from(CELLS), min_size=1, max_size=3).map("¶".join)


def edited(content: bytes, changes: list[tuple[float, int, bytes]]) -> bytes:
    for place, length, new in changes:
        position = int(place * len(content))
        content = content[:position] + new + content[position + length :]
    return content


@quick
@given(edits, st.sampled_from([zipped(PARTS), as_html(SHORT)]))
def test_a_damaged_file_gives_a_bill_or_a_refusal(changes, content: bytes) -> None:
    assert_storable_or_refused(edited(content, changes))


@settings(quick, max_examples=60)
@given(edits, st.sampled_from(sorted(PARTS)))
def test_a_damaged_part_of_a_docx_gives_a_bill_or_a_refusal(changes, name: str) -> None:
    assert_storable_or_refused(zipped(PARTS | {name: edited(PARTS[name], changes)}))


@settings(quick, max_examples=12)
@given(edits)
def test_a_damaged_pdf_gives_a_bill_or_a_refusal(changes) -> None:
    pdf = new_pdf(Layout())
    pdf.compress = False
    write(pdf, SHORT, Layout())
    assert_storable_or_refused(edited(bytes(pdf.output()), changes))


@quick
@given(st.lists(st.tuples(cells, cells).map("|".join), min_size=1, max_size=8))
def test_any_two_columns_give_a_bill_or_a_refusal(rows: list[str]) -> None:
    assert_storable_or_refused(table("\n".join(["Art. 1.|Art. 1.", *rows])).encode())
