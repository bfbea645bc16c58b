"""The paragraphs and tables of a document, turned into the text that the splitter reads."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from annotation.readers.columns.two_columns import is_side_by_side, newer_text

Cell = list[str]
Row = list[Cell]
Block = str | Row  # a paragraph, or a row of a table


def text_of_blocks(blocks: Iterable[Block]) -> str:
    return "\n".join(lines_of(blocks))


def lines_of(blocks: Iterable[Block]) -> Iterator[str]:
    blocks = list(blocks)
    # One text in two columns is often cut into several tables, with paragraphs between them.
    paired = is_side_by_side(_columns([row for row in blocks if isinstance(row, list)]))
    if paired:
        blocks = [block for block in blocks if isinstance(block, list) or block.strip()]
    for _kind, group in groupby(blocks, key=type):
        neighbours = list(group)
        rows = [block for block in neighbours if isinstance(block, list)]
        yield from (block for block in neighbours if isinstance(block, str))
        if paired and is_side_by_side(columns := _columns(rows), continued=True):
            yield from newer_text(columns)
        else:
            yield from (line for row in rows for line in _row_lines(row))


def _columns(rows: list[Row]) -> list[tuple[Cell, Cell]]:
    """A cell that spans the table belongs to both texts. An empty one between them is a gutter."""
    columns = []
    for row in filter(None, rows):
        cells = [_printed(cell) for cell in row]
        if any(cells[1:-1]):
            cells = [[" ".join(line for cell in cells for line in cell)]]
        columns.append((cells[0], cells[-1]))
    return columns


def _row_lines(row: Row) -> list[str]:
    """Cells of one line stay on one line, as a comma's number and its text must."""
    cells = [lines for cell in row if (lines := _printed(cell))]
    if len(cells) == 1:
        return [line for cell in row for line in cell if line.strip() or len(cell) > 1]
    joined = "".join("\n".join(cell) + (" " if len(cell) == 1 else "\n") for cell in cells)
    return joined.strip().splitlines()


def _printed(cell: Cell) -> Cell:
    return [" ".join(line.split()) for line in cell if line.strip()]
