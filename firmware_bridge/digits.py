"""The eight digits: each player's score at their own end, and the cube between."""

from firmware_bridge.face import DIGITS
from firmware_bridge.state import DisplayState, Row, other_row

OWNER_MARK = "="
LONGEST_CUBE = 9999  # a larger one is written as a power: 2E14
POINT = 0x80

# Segment a is the top one, b to f follow clockwise, and g is the middle.
_STROKES = {
    "0": "abcdef", "1": "bc", "2": "abdeg", "3": "abcdg", "4": "bcfg", "5": "acdfg",
    "6": "acdefg", "7": "abc", "8": "abcdefg", "9": "abcdfg", " ": "", "-": "g", "=": "dg",
    "?": "abeg", "A": "abcefg", "b": "cdefg", "C": "adef", "d": "bcdeg", "E": "adefg",
    "F": "aefg", "G": "acdef", "H": "bcefg", "L": "def", "n": "ceg", "O": "abcdef", "o": "cdeg",
    "P": "abefg", "r": "eg", "S": "acdfg", "t": "defg", "U": "bcdef", "u": "cde",
    "Y": "bcdfg",
}  # fmt: skip
_GLYPHS = {
    character: sum(1 << "gfedcba".index(stroke) for stroke in strokes)
    for character, strokes in _STROKES.items()
}


def text(state: DisplayState, left_row: Row) -> str:
    """Eight characters. A full stop is the point of the one before it, and takes no room."""
    scores = {"top": str(state.top_score), "bottom": str(state.bottom_score)}
    left, right = scores[left_row], scores[other_row(left_row)]
    middle, mark = _middle(state)
    marked = OWNER_MARK + middle if mark == left_row else middle + OWNER_MARK if mark else middle
    for wording in (marked, middle):
        if len(left + wording + right) <= DIGITS:
            return _spread(left, wording, right)
    return middle.center(DIGITS)  # a score with a digit missing would be a wrong score


def segments(characters: str) -> bytes:
    cells = bytearray()
    for character in characters:
        if character == "." and cells:
            cells[-1] |= POINT
        else:
            cells.append(_GLYPHS.get(character, _GLYPHS["-"]))
    return bytes(cells[:DIGITS]).ljust(DIGITS, b"\0")


def _middle(state: DisplayState) -> tuple[str, Row | None]:
    """What stands between the scores, and on whose side its mark goes."""
    if state.alert:
        return state.alert.word[:4], None
    if state.offer:
        if state.offer.kind == "concession":
            return f"r{state.offer.value}?", None
        return f"{_cube(state.offer.value)}?", None
    if state.crawford:
        return "Cr", None
    return _cube(state.cube), state.cube_owner


def _cube(value: int) -> str:
    return str(value) if value <= LONGEST_CUBE else f"2E{value.bit_length() - 1}"


def _spread(left: str, middle: str, right: str) -> str:
    """Where no blank is left between two numbers, a point parts them."""
    spare = DIGITS - len(left + middle + right)
    before, after = " " * (spare // 2), " " * (spare - spare // 2)
    return left + (before or ".") + middle + (after or ".") + right
