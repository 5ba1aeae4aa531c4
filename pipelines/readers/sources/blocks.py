"""Saved pages whose standings are a run of like blocks, and not a table."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pipelines.readers.findings import Findings
from pipelines.readers.sheet import Sheet, lines_of
from pipelines.readers.sources.markup import BESIDE_A_NAME, Element, parse_page
from pipelines.readers.words.claims import claim_in
from pipelines.readers.words.games import DRAW, LOSS, WIN
from pipelines.readers.words.marks import mark_of
from pipelines.readers.words.numerals import is_nothing, number_of, place_of, record_of
from pipelines.readers.words.titles import labelled
from pipelines.readers.words.vocabulary import NAME_KINDS, kind_of

_FEWEST_BLOCKS = 3
_TOP_ROWS = 20
_NEARLY_ALL = 0.8
_MEMBERS = ".//*[contains(@class, 'members')]"
_NOT_BLOCKS = ("table", "thead", "tbody", "tr", "td", "th", "button", "option")
_EMPHASIS = ("b", "strong", "i", "em")
_HALF_A_NAME = re.compile(r"(?i)(first|given|last|family|sur)[_-]?name")
_ID_OR_TAG = re.compile(r"\s+#\d+$|^\[[^\]]{1,12}\]\s+|\s+\[[^\]]{1,12}\]$")

# A block's pieces of text, in order, each under the tags and classes that lead to it.
Block = dict[str, str]


class _Run(NamedTuple):
    elements: list[Element]
    blocks: list[Block]
    name_path: str

    @property
    def names(self) -> list[str]:
        return [block["name"] for block in self.blocks]

    @property
    def places(self) -> list[float]:
        return list(filter(None, (place_of(block["place"]) for block in self.blocks)))


def with_blocks(page: bytes, tables: list[Sheet], findings: Findings) -> list[Sheet]:
    """The page's tables, unless a run of blocks lists more players than any of them."""
    longest = max((sheet.cells.height for sheet in tables if _names_players(sheet)), default=0)
    root = parse_page(page, findings)
    lists = _joined(run for parent in root.iter() for run in _runs(parent))
    if (most := max((len(run.blocks) for run in lists), default=0)) <= longest:
        return tables
    # A podium or a sidebar repeats a few of the players, in the same order.
    fullest = next(run for run in lists if len(run.blocks) == most)
    lists = [
        run
        for run in lists
        if len(run.blocks) > max(longest, most / 2) or _reorders(run.names, fullest.names)
    ]
    tops = (lines_of(sheet.cells.head(_TOP_ROWS)) for sheet in tables)
    details = [line.cells for top in tops for line in top if line.row and labelled([line])]
    return [_sheet(f"list {n}", run, root, details) for n, run in enumerate(lists, 1)]


def _reorders(few: list[str], everyone: list[str]) -> bool:
    """Whether a short list has the leaders in another order, as a top cut does."""
    return set(few) <= set(everyone[: 2 * len(few)]) and few != everyone[: len(few)]


def _joined(runs: Iterable[_Run]) -> list[_Run]:
    """Runs that start with a winner. One that takes up another's numbering carries it on, as the
    rest of the field does after a podium or a top cut."""
    lists: list[_Run] = []
    for run in runs:
        first = min(run.places, default=0)
        carried_on = (it for it in lists[::-1] if max(it.places) <= first <= len(it.blocks) + 1)
        is_long = len(run.blocks) >= _FEWEST_BLOCKS
        if first == 1:
            lists += [run] if is_long else []
        elif (earlier := next(carried_on, None)) and (is_long or _is_the_rest(run, earlier)):
            earlier.elements.extend(run.elements)
            earlier.blocks.extend(run.blocks)
    return lists


def _is_the_rest(few: _Run, earlier: _Run) -> bool:
    return few.name_path == earlier.name_path and not set(few.names) & set(earlier.names)


def _names_players(sheet: Sheet) -> bool:
    lines = lines_of(sheet.cells.head(_TOP_ROWS))
    return any(kind_of(cell) in NAME_KINDS for line in lines for cell in line.filled[1:])


def _runs(parent: Element) -> Iterator[_Run]:
    """Children that look alike, and that each start with a place."""
    alike = defaultdict(list)
    for child in parent.iterchildren("*"):
        if child.tag not in _NOT_BLOCKS and len(child):
            alike[child.tag].append(child)
    for elements in alike.values():
        if not any(_is_place(next(_texts(each), "")) for each in elements[:10]):
            continue
        blocks = [dict(_pieces(each, "")) for each in elements]
        placed = [block for block in blocks if len(block) > 1 and _is_place(*block.values())]
        if not (usual := _name_path(placed)):
            continue
        place = Counter(next(iter(block)) for block in placed).most_common(1)[0][0]
        run = _Run([], [], usual)
        for element, block in zip(elements, blocks, strict=True):
            name = _own_name_path(block, usual)
            # A dropped player has no place. A round that unfolds under a player has "R1" for one.
            if name and not kind_of(block[name]) and _is_entry(block, place, name):
                run.elements.append(element)
                own = {"place": _place(block, place), "name": _whole_name(block, name)}
                run.blocks.append(own | _after(block, name))
        yield run


def _own_name_path(block: Block, usual: str) -> str | None:
    """A player with no account has no link, and so no name where the others have theirs."""
    if usual in block:
        return usual
    if not block or not _is_place(*block.values()):
        return None
    return next((path for path in list(block)[1:] if _has_letters(block[path])), None)


def _whole_name(block: Block, path: str) -> str:
    after = list(_after(block, path).values())[:2]
    if after and kind_of(after[0]) == "opponent":  # A pairing is not to pass for one player.
        return " ".join([block[path], *after])
    if not _HALF_A_NAME.search(path):
        return block[path]
    return " ".join(text for other, text in block.items() if _HALF_A_NAME.search(other))


def _has_letters(text: str) -> bool:
    return bool(re.search(r"[^\W\d_]", text))


def _texts(element: Element) -> Iterator[str]:
    return filter(None, (text.strip() for text in element.itertext()))


def _is_place(text: str, *_: str) -> bool:
    return bool(re.search(r"\d", text)) and place_of(text) is not None


def _place(block: Block, path: str) -> str:
    """A medal's class often takes the place of the usual one."""
    first = next(iter(block.values()))
    return block.get(path, first if _is_place(first) or mark_of(first) else "")


def _is_entry(block: Block, place: str, name: str) -> bool:
    first = next(iter(block))
    text = block.get(place, "" if first == name else block[first])
    return not text or is_nothing(text) or _is_place(text) or mark_of(text) is not None


def _after(block: Block, name: str) -> Block:
    paths = list(block)
    return {path: block[path] for path in paths[paths.index(name) + 1 :]}


def _pieces(element: Element, path: str) -> Iterator[tuple[str, str]]:
    """Tables inside a block hold its tie-breaks, and are passed over."""
    is_whole = _is_one_piece(element)
    own = link_text(element) if is_whole else " ".join(element.xpath("text()"))
    if own := " ".join(own.split()):
        yield path, own
    seen: Counter[str] = Counter()
    for child in () if is_whole else _parts(element):
        step = ".".join([child.tag, *child.get("class", "").split()[:1]])
        seen[step] += 1
        if child.tag not in _NOT_BLOCKS:
            yield from _pieces(child, f"{path}/{step}[{seen[step]}]")


def _parts(element: Element) -> Iterator[Element]:
    """Its children, less any bare wrapper, which a name may have only when a club is under it."""
    for child in element.iterchildren("*"):
        is_bare = (
            child.tag == "div"
            and not child.get("class")
            and not "".join(child.xpath("text()")).strip()
        )
        if is_bare and element.get("class") and all(inner.get("class") for inner in child):
            yield from child
        else:
            yield child


def _is_one_piece(element: Element) -> bool:
    """A link, or words that run on in bold type, as a surname may."""
    if element.tag == "a":
        return element.find(".//div") is None
    emphasized = all(child.tag in _EMPHASIS and not child.get("class") for child in element)
    return emphasized and (element.text or "").strip().isalpha()


def link_text(element: Element) -> str:
    inner = (
        ("" if BESIDE_A_NAME.search(child.get("class", "")) else link_text(child))
        + (child.tail or "")
        for child in element.iterchildren("*")
    )
    text = (element.text or "") + "".join(inner)
    return text if text.strip() else "".join(element.itertext())


def _name_path(blocks: list[Block]) -> str | None:
    """Of the pieces that nearly every block has and that differ, the one most like a name."""

    def likeness(path: str) -> tuple[bool, bool, bool, bool]:
        labels = all(text[0] in "[(#" or (text.isupper() and len(text) < 4) for text in texts[path])
        return (
            not labels,
            not BESIDE_A_NAME.search(_own_class(path)),
            bool(re.search("(?i)name|player", path)),
            bool(re.search(r"/a\b[^/]*$", path)),
        )

    texts = defaultdict(set)
    for block in blocks:
        for path in list(block)[1:]:
            if _has_letters(block[path]):
                texts[path].add(block[path])
    paths = [path for path in texts if len(texts[path]) > _NEARLY_ALL * len(blocks)]
    return max(paths, key=likeness, default=None)


def _sheet(name: str, run: _Run, root: Element, details: list[Sequence[str]]) -> Sheet:
    first = run.elements[0]
    scores = _score_columns(first, run.blocks) or _record_columns(run.blocks[0])
    header = ["place", "player", *scores.values()]
    rows = [
        [block["place"], _ID_OR_TAG.sub("", block["name"]), *(block.get(p, "") for p in scores)]
        for block in run.blocks
    ]
    if grid := _as_grid(run):
        header, *rows = grid
    elif first.xpath(_MEMBERS):
        header = ["place", "team", *scores.values(), "player"]
        rows = [
            [*row, member]
            for row, element in zip(rows, run.elements, strict=True)
            for member in [link_text(link) for link in element.xpath(f"{_MEMBERS}//a")] or [""]
        ]
    headings = [*first.xpath("preceding::h1 | preceding::h2"), *root.iterfind("head/title")]
    remarks = (" ".join(_texts(each)) for each in first.xpath("preceding::p")[-_TOP_ROWS:])
    counts = [[remark] for remark in remarks if claim_in([remark])]
    above = [*([" ".join(_texts(heading))] for heading in headings), *counts, *details, header]
    lines = [*((0, line) for line in above), *enumerate(rows, 1)]
    guess = "The page has no table of players, so a run of like blocks was taken for one."
    return Sheet.of(name, lines, listed=not (grid or scores), guess=guess)


def _as_grid(run: _Run) -> list[list[str]]:
    """A header and rows, if the blocks have a part under each heading, as a table has cells."""
    above = run.elements[0].getprevious()
    header = [" ".join(_texts(part)) for part in (() if above is None else above)]
    names = [at for at, label in enumerate(header) if kind_of(label) in NAME_KINDS]
    if not names or names[0] == 0 or any(len(each) != len(header) for each in run.elements):
        return []
    rows = [["place", *header[1:]]]
    for element, block in zip(run.elements, run.blocks, strict=True):
        parts = ([text for _, text in _pieces(part, "")] or [""] for part in element[1:])
        cells = (block["name"] if block["name"] in texts else texts[0] for texts in parts)
        rows.append([block["place"], *(_ID_OR_TAG.sub("", cell) for cell in cells)])
    return rows


def _record_columns(block: Block) -> dict[str, str]:
    """The paths whose own class says that they hold wins, draws or losses."""
    classes = {path: _own_class(path) for path in block}
    return {path: name for path, name in classes.items() if kind_of(name) in (WIN, DRAW, LOSS)}


def _own_class(path: str) -> str:
    return path.rpartition("/")[2].partition(".")[2].partition("[")[0]


def _score_columns(first: Element, blocks: list[Block]) -> dict[str, str]:
    """Each path of numbers with its heading, if the block above the first has one for each."""
    above = (
        first.getprevious() if first.getprevious() is not None else first.getparent().getprevious()
    )
    labels = list(_texts(above)) if above is not None else []
    name_at = next((n for n, label in enumerate(labels) if kind_of(label) in NAME_KINDS), None)
    paths = [
        path
        for path, text in list(blocks[0].items())[2:]
        if not text.startswith("#") and (number_of(text) is not None or record_of(text))
    ]
    if name_at is None or len(labels[name_at + 1 :]) != len(paths):
        return {}
    return dict(zip(paths, labels[name_at + 1 :], strict=True))
