"""A tree of probabilities, growing from left to right."""

from question_bank.model.blocks import Tree
from question_bank.render.svg import HEIGHT, WIDTH, Canvas, Label

_MARGIN, _LETTER, _GAP, _FONT = 14, 8.5, 5, 16
_SHORTEST_BRANCH = 60

Path = tuple[str, ...]


def drawn_tree(tree: Tree) -> Canvas:
    paths = [branch.path for branch in tree.branches]
    stages = range(1, max(map(len, paths)) + 1)
    names = [_LETTER * max(len(path[-1]) for path in paths if len(path) == stage) + 2 * _GAP for stage in stages]
    length = max(_SHORTEST_BRANCH, (WIDTH - _GAP - sum(names)) / len(stages))
    heights = _heights(paths)
    canvas = Canvas(tree.description)
    for branch in tree.branches:
        earlier = len(branch.path) - 1
        x, y, to = _GAP + earlier * length + sum(names[:earlier]), heights[branch.path[:-1]], heights[branch.path]
        canvas.line([(x, y), (x + length, to)], 'stroke="currentColor" stroke-width="1.5"')
        canvas.write(Label(branch.path[-1], _FONT, x + length + _GAP, to + 5))
        # On the outer side of its branch, clear of the line however steep that is.
        clearance = abs(to - y) / length * _LETTER * len(branch.chance) / 2 + _GAP
        beside = y + 0.55 * (to - y) + (-clearance if to <= y else clearance + 12)
        canvas.write(Label(branch.chance, _FONT, x + 0.55 * length, beside, "middle"))
    return canvas


def _heights(paths: list[Path]) -> dict[Path, float]:
    """The ends are spread evenly, and each fork is level with the middle of its own."""
    forks = {path[:-1] for path in paths}
    ends = [path for path in paths if path not in forks]
    room = (HEIGHT - 2 * _MARGIN) / len(ends)
    heights = {path: _MARGIN + (place + 0.5) * room for place, path in enumerate(ends)}
    for fork in forks:
        own = [heights[end] for end in ends if end[: len(fork)] == fork]
        heights[fork] = (min(own) + max(own)) / 2
    return heights
