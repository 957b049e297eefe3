"""What the network sees of a word. `crates/parser/src/english/spelling.rs` must see the same."""

from functools import cache

UNCASED, LOWER, TITLE, UPPER, MIXED = range(5)
# Added to a shape if the word has an apostrophe, which its norm then lacks.
APOSTROPHE = 5
SHAPES, ENDINGS, PLACES = 10, 2_048, 500
MOST_PIECES = 8
# The first piece stands for any character that has none.
UNKNOWN_PIECE = 0

PLAIN = str.maketrans("’‘ʼ`“”„«»", '\'\'\'\'"""""')


def norm_and_shape(form: str) -> tuple[str, int]:
    norm = form.lower().translate(PLAIN)
    capitals = [
        letter.isupper() for letter in form if letter.isupper() or letter.islower()
    ]
    if not capitals:
        return '"' if norm == "''" else norm, UNCASED
    if not any(capitals[1:]):
        shape = TITLE if capitals[0] else LOWER
    else:
        shape = UPPER if all(capitals) else MIXED
    return norm.replace("'", ""), shape + APOSTROPHE * ("'" in norm)


def ending_row(ending: str) -> int:
    """FNV-1a."""
    state = 0x811C9DC5
    for byte in ending.encode():
        state = (state ^ byte) * 0x01000193 & 0xFFFFFFFF
    return (state >> 8) % ENDINGS


class Speller:
    def __init__(self, pieces: list[str]) -> None:
        self.numbers = {piece: number for number, piece in enumerate(pieces)}
        self.rows = cache(self.find_rows)

    def find_rows(self, form: str) -> tuple[list[int], list[int]]:
        """A word's pieces, and the rows of its shape and of its last two and three characters."""
        norm, shape = norm_and_shape(form)
        endings = [SHAPES + ending_row(norm[-count:]) for count in (2, 3)]
        return self.pieces(norm), [shape, *endings]

    def pieces(self, norm: str) -> list[int]:
        """The longest piece that fits, again and again. One that goes on from a letter or digit starts with ##."""
        pieces: list[int] = []
        start = 0
        while start < len(norm) and len(pieces) < MOST_PIECES:
            mark = "##" if start and norm[start - 1 : start + 1].isalnum() else ""
            ends = range(min(len(norm), start + 20), start, -1)
            known = (end for end in ends if mark + norm[start:end] in self.numbers)
            end = next(known, start + 1)
            pieces.append(self.numbers.get(mark + norm[start:end], UNKNOWN_PIECE))
            start = end
        return pieces or [UNKNOWN_PIECE]
