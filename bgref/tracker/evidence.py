"""What it costs to say that a position is on the board, given a view and the one before it."""

from operator import getitem

from bgref.sheet.events import Seating
from bgref.tracker.board_watch import View
from bgref.tracker.cells import NO_RECORD, Cell, Costs, Trust, count_costs, counted, other_colour
from bgref.tracker.parking import parking_in, with_parking
from bgref.tracker.seats import places_of
from engine.position import BAR, CHECKERS, HOME_POINTS, Player, Position, Side
from vision.observation import Count, Stack

Reading = tuple[Cell | None, ...]
"""Light's points 1 to 24 and bar, then dark's. None is a stack that was not seen."""

UNREAD: Reading = (None,) * (2 * BAR)


def read(view: View, seating: Seating) -> Reading:
    cells: list[Cell | None] = []
    for player in Player:
        for place in places_of(player, seating):
            if (stack := view[place]) is None:
                cells.append(None)
            else:
                cells.append(_cell(stack, stack.light if player is Player.LIGHT else stack.dark))
    return tuple(cells)


def _cell(stack: Stack, count: Count) -> Cell:
    shown, doubts = counted(count.chances)
    # A recount is of both colours together.
    if (stack.no_more or stack.no_fewer or stack.ends_there) and shown == stack.checkers:
        return Cell(shown, doubts, stack.look, stack.no_more, stack.no_fewer, stack.ends_there)
    return Cell(shown, doubts, stack.look)


def updated(known: Reading, reading: Reading) -> Reading:
    return tuple(new or old for old, new in zip(known, reading, strict=True))


def shown(reading: Reading) -> Position:
    counts = tuple(cell.shown if cell else 0 for cell in reading)
    return Position(counts[:BAR], counts[BAR:])


def cells_of(reading: Reading, player: Player) -> Reading:
    """That player's points 1 to 24, and the bar."""
    return reading[:BAR] if player is Player.LIGHT else reading[BAR:]


def in_play(reading: Reading, position: Position) -> Reading:
    """Without the stacks that may be borne-off checkers."""
    parked = parking_in(position).behind
    return tuple(None if index in parked else cell for index, cell in enumerate(reading))


def apart(reading: Reading, position: Position) -> int:
    """How many checkers would have to be lifted or put down to make the two agree."""
    pairs = zip(reading, position.light + position.dark, strict=True)
    return sum(abs(cell.shown - count) for cell, count in pairs if cell)


def hidden(reading: Reading, position: Position) -> int:
    """How many of those that are `apart` may only be lying on top of others."""
    pairs = enumerate(zip(reading, position.light + position.dark, strict=True))
    return sum(n - cell.shown for i, (cell, n) in pairs if cell and cell.may_be(n, i))


def is_belied(position: Position, reading: Reading) -> bool:
    """Whether earlier pictures bear out a count that is not the position's."""
    counts = position.light + position.dark
    pairs = enumerate(zip(in_play(reading, position), counts, strict=True))
    return any(
        cell.is_borne_out_against(n + counts[other_colour(i)]) and not cell.may_be(n, i)
        for i, (cell, n) in pairs
        if cell and (cell.shown or n)
    )


def shows_a_checker_astray(reading: Reading, position: Position) -> bool:
    """Whether a colour has one too many here and one too few there, as after a lost move.

    The other half of such a move may be on a pile or in the tray, so one sure error is enough.
    """
    if is_belied(position, reading):
        return True
    pairs = enumerate(zip(in_play(reading, position), position.light + position.dark, strict=True))
    errors = {
        (i // BAR, cell.shown > n) for i, (cell, n) in pairs if cell and not cell.may_be(n, i)
    }
    # One that the record has off, while others are not yet home, may be the one too many.
    errors |= {
        (colour, False)
        for colour, player in enumerate(Player)
        if position.off(player) and position.rearmost(player) > HOME_POINTS
    }
    return any((colour, not over) in errors for colour, over in errors)


def looks_hold(known: Reading, reading: Reading) -> bool:
    """Not after a bump or a change of light, when any stack may be read otherwise."""
    pairs = zip(known, reading, strict=True)
    return sum(bool(before and now and now.looks_as(before)) for before, now in pairs) > BAR


def differs(known: Reading, reading: Reading, basis: Position) -> bool:
    """A stack that has not been read before is held against `basis`."""
    cells = zip(known, reading, basis.light + basis.dark, strict=True)
    return any(now and now.shown != (before.shown if before else was) for before, now, was in cells)


class Fit:
    """The costs of every count on every point, for one account of what was there before."""

    def __init__(self, light: list[Costs], dark: list[Costs]) -> None:
        self._light, self._dark = light, dark

    def rows(self, player: Player) -> list[Costs]:
        return self._light if player is Player.LIGHT else self._dark

    def of_side(self, player: Player, side: Side) -> float:
        return sum(map(getitem, self.rows(player), side))

    def worst(self, position: Position) -> float:
        """The cost of the stack that fits least."""
        return max(map(getitem, self._light + self._dark, position.light + position.dark))

    def of(self, position: Position) -> float:
        light: float = sum(map(getitem, self._light, position.light))
        dark: float = sum(map(getitem, self._dark, position.dark))
        return light + dark


class Change:
    """A new reading, beside what was last seen of each stack."""

    def __init__(
        self, known: Reading, reading: Reading, trust: Trust = NO_RECORD, rolled: bool = True
    ) -> None:
        """`rolled` says that dice were seen in between."""
        self.reading, self._known, self._trust, self._rolled = reading, known, trust, rolled
        self._whole = all(reading)
        self._looks_hold = looks_hold(known, reading)
        self._rows: dict[tuple[int, int], Costs] = {}
        self._fits: dict[Position, Fit] = {}

    def fit(self, basis: Position) -> Fit:
        """`basis` is what an account holds to have been on each point when it was last seen."""
        if basis not in self._fits:
            rows = [self._row(*key) for key in enumerate(basis.light + basis.dark)]
            rows = with_parking(rows, basis, self._known, self.reading, self._rolled)
            self._fits[basis] = Fit(rows[:BAR], rows[BAR:])
        return self._fits[basis]

    def as_changed(self, basis: Position) -> Position:
        """Each stack has gained or lost what its reading has, so what was hidden still is."""
        cells = zip(self._known, self.reading, basis.light + basis.dark, strict=True)
        counts = tuple(
            min(CHECKERS, max(0, was + now.shown - before.shown)) if before and now else was
            for before, now, was in cells
        )
        return Position(counts[:BAR], counts[BAR:])

    def shows_none_on_the_bar(self, player: Player) -> bool:
        cell = self.reading[BAR - 1 if player is Player.LIGHT else -1]
        return cell is not None and cell.shown == 0 and not cell.is_unsure_against(1)

    def basis_after(self, basis: Position, position: Position) -> Position:
        if self._whole:
            return position
        olds, news = basis.light + basis.dark, position.light + position.dark
        counts = tuple(
            n if cell else o for cell, o, n in zip(self.reading, olds, news, strict=True)
        )
        return Position(counts[:BAR], counts[BAR:])

    def _row(self, index: int, was: int) -> Costs:
        if (index, was) not in self._rows:
            before, now = self._known[index], self.reading[index]
            barest = self._barest(index, was)
            row = count_costs(index, before, now, was, self._trust, self._looks_hold, barest)
            self._rows[index, was] = row
        return self._rows[index, was]

    def _barest(self, index: int, was: int) -> int:
        if self._trust.barest is None:
            return 0
        height, before = self._trust.barest.get(index, CHECKERS), self._known[index]
        # The record has yet to learn of the set-up, and of any turn that was in doubt.
        if before and before.shown == was:
            height = min(height, was + _others(self._known, index))
        return height - _others(self.reading, index)


def _others(reading: Reading, index: int) -> int:
    """The checkers of the other colour on that point, which cover a marking just as well."""
    other = reading[other_colour(index)]
    return other.shown if other and index % BAR != BAR - 1 else 0
