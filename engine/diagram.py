"""A position as a text diagram, in plain ASCII so that any terminal can show it."""

from engine.position import BAR, Player, Position, opposite

SYMBOLS = {Player.LIGHT: "O", Player.DARK: "X"}
SHARED = "?"
STACK_HEIGHT = 5


def diagram(position: Position, player: Player = Player.LIGHT) -> str:
    """The board as `player` sees it, with their home board at the bottom right."""
    top, bottom = range(13, 25), range(12, 0, -1)
    rule = "+" + "-" * 18 + "+---+" + "-" * 18 + "+"
    levels = range(STACK_HEIGHT)
    lines = [
        _numbers(top),
        f"{rule}  {_summary(position, player.opponent)}",
        *(_row(position, player, top, player, level) for level in levels),
        "|" + " " * 18 + "|BAR|" + " " * 18 + "|",
        *(_row(position, player, bottom, player.opponent, level) for level in reversed(levels)),
        f"{rule}  {_summary(position, player)}",
        _numbers(bottom),
    ]
    return "\n".join(line.rstrip() for line in lines)


def _summary(position: Position, player: Player) -> str:
    off = position.off(player)  # a photograph may be read as showing more than fifteen
    return f"{SYMBOLS[player]} {player}, " + (f"{off} off" if off >= 0 else f"{-off} too many")


def _numbers(points: range) -> str:
    cells = [f"{point:>2} " for point in points]
    return " " + "".join(cells[:6]) + " " * 5 + "".join(cells[6:])


def _row(position: Position, player: Player, points: range, on_bar: Player, level: int) -> str:
    cells = []
    for point in points:
        own = position.count(player, point)
        other = position.count(player.opponent, opposite(point))
        symbol = SHARED if own and other else SYMBOLS[player if own else player.opponent]
        cells.append(_cell(symbol, own + other, level))
    bar = _cell(SYMBOLS[on_bar], position.count(on_bar, BAR), level)
    return f"|{''.join(cells[:6])}|{bar}|{''.join(cells[6:])}|"


def _cell(symbol: str, count: int, level: int) -> str:
    if count > STACK_HEIGHT and level == STACK_HEIGHT - 1:
        return f"{count:>2} "
    return f" {symbol if level < count else ' '} "
