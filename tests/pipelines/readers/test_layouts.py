"""However the same four results are laid out, they read the same."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipelines.readers.findings import Findings
from pipelines.readers.sources import delimited
from tests.pipelines.readers.builders import IN_ORDER, TIED, lines

PLAIN = lines("Place,Player,Points", "{n},{name},{points}")
ROW = "{n},{name},{points}"

LAYOUTS = {
    "semicolons and decimal commas": lines(
        "Pl.;Spieler;Punkte", "{n};{surname}, {given};{points},5"
    ),
    "pipes": lines("Rank|Name", "{n}|{name}"),
    "markdown": lines(
        "```\n| # | Player | Pts |\n|--:|:--|--|", "| {n} | {name} | {points} |", "```"
    ),
    "boxed": lines("+--+--+\n| Pos | Name |\n+--+--+", "| {n} | {name} |", "+--+--+"),
    "declared separator": lines("sep=:\nPlace:Player", "{n}:{name}"),
    "spaces after separators": lines(
        "Place, Player, Points", '{n}, "{surname}, {given}", {points}'
    ),
    "an unquoted surname comma": lines("Place,Player,Points", "{n},{surname}, {given},{points}"),
    "whole lines in quotes": lines('"Place,Player"', '"{n},{name}"'),
    "text guards": lines("Place,Player", '"=""{n}""",{name}'),
    "old Mac line ends": PLAIN.replace("\n", "\r"),
    "doubled line ends": PLAIN.replace("\n", "\r\r\n"),
    "an end-of-file mark": PLAIN + "\x1a",
    "empty rows and columns": lines(",,,\n,Place,,Player", ",{n},,{name}\n,,,"),
    "titles": lines('Spring Open\n"Hall 2, Exampleton"\nPlayers,4\n\nPlace,Player', "{n},{name}"),
    "a name label above": lines("Name,Spring Open\nPlace,Exampleton\n\nRank,Name", "{n},{name}"),
    "a winner above": lines("Winner,Ann Ash\nPlayers:,4,Rounds:,3\nPlace,Player", "{n},{name}"),
    "totals and notes": PLAIN + "Total,,30\n,Average,7.5\n\n* ties broken by SoS\nTO:,Ed Elm",
    "a summed place column": PLAIN + "10,Total,30",
    "an unlabelled total": PLAIN + ",,30",
    "a note in the name column": PLAIN + ",Thanks to everyone for coming!,",
    "a signature in the name column": PLAIN + ",,\n,Ed Elm,",
    "awards below": PLAIN + "Best painted,Cy Cole\nWooden spoon,Di Dunn\n",
    "a count below": PLAIN + "\n4 players,,",
    "spare template rows": PLAIN + "5,,0\n6,,0",
    "a repeated header": PLAIN.replace("3,Cy", "Page 2\nPlace,Player,Points\n3,Cy"),
    "a cut line": PLAIN.replace("3,Cy", "--- cut ---\n3,Cy"),
    "group headings": lines(",,Scores,\nPlace,Player,R1,R2", "{n},{name},1,{points}"),
    "a header over two rows": lines(
        "Place,Name,,Total\n,First,Last,", "{n},{given},{surname},{points}"
    ),
    "a header split over two rows": lines("Final,Player,Total\nPlace,Name,Points", ROW),
    "a line break in a header": lines('"Final\nplace","Player\nname"', "{n},{name}"),
    "units": lines("Place,Player,Score\n(rank),(name),(pts)", ROW),
    "pairings below": PLAIN + "\nTable,Player 1,Player 2\n1,Ann Ash,Bo Birch\n2,Cy Cole,Di Dunn",
    "a crosstable": lines("Rk,Name,1,2,3,4,Pts", "{n},{name},1,0,½,*,{points}"),
    "columns in reverse": lines("Points,Player,Place", "{points},{name},{n}"),
    "a row number": lines("#,Player,Place", "{seed},{name},{n}"),
    "a pandas index": lines(",name,rank", "{seed},{name},{n}"),
    "a seed": lines("Seed,Player,Finish", "{seed},{name},{n}"),
    "a world ranking": lines("Place,Player,Ranking", "{n},{name},{seed}40"),
    "go grades": lines("Pl.,Name,Rank,Club", "{n},{name},{seed}k,Lyon"),
    "a venue called place": lines("Rank,Name,Place", "{n},{name},Town hall"),
    "two agreeing places": lines("Rank,Name,Place", "{n},{name},{n}."),
    "swiss and final": lines("Swiss Rank,Name,Final Rank", "{seed},{name},{n}"),
    "a number that follows the points": lines("No.,Name,Pts", ROW),
    "a number that does not": lines("No.,Name,Pts", "{seed},{name},{points}"),
    "ordinals under any header": lines("Name,Outcome", "{name},{n}th"),
    "a number under a results title": lines("Final results\n#,Name", "{n},{name}"),
    "no header": lines("", "{n},{name},Skaven,{points}"),
    "no header, tabs": lines("", "{n}\t{name}\t{points}"),
    "an unknown language": lines("Safle,Chwaraewr,Sgor", "{n}th,{name},{points}"),
    "an unknown name header": lines("Rank,Warlord,Points", ROW),
    "a team that is a club": lines("Place,Team,Player", "{n},Rooks,{name}"),
    "team rank beside rank": lines("Rank,Player,Team,Team Rank", "{n},{name},Rooks,1"),
    "a handle beside the name": lines("Place,Nickname,Name", "{n},x{seed},{name}"),
    "a player number": lines("Place,Player,Name", "{n},{seed},{name}"),
    "an opponent column": lines("Place,Player,Last opponent", "{n},{name},Ed Elm"),
    "an empty second player": lines("Place,Player 1,Player 2", "{n},{name},"),
    "an address beside the name": lines("Place,Player", "{n},{name} <{given}@example.org>"),
    "name and surname": lines("Place,Name,Surname", "{n},{given},{surname}"),
    "a full name beside its parts": lines("Place,First name,Name", "{n},{given},{name}"),
    "a category in one ranking": lines("Place,Player,Category", "{n},{name},U1{seed}"),
    "two languages": lines("Platz / Place,Spieler / Player (full name)", "{n},{name}"),
    "french": lines("Clt;Nom;Prénom", "{n}e;{surname};{given}"),
    "spanish": lines("Posición;Nombre;Apellidos", "{n}º;{given};{surname}"),
    "italian": lines("POS.;COGNOME;NOME", "{n}°;{surname};{given}"),
    "dutch": lines("Plaats;Naam", "{n};{name}"),
    "polish": lines("Lp.;Miejsce;Imię i nazwisko", "{seed};{n};{name}"),
    "czech": lines("Pořadí;Jméno;Příjmení", "{n}.;{given};{surname}"),
    "swedish": lines("Placering;Spelare", "{n}:a;{name}"),
    "russian": lines("Место;Игрок", "{n};{name}"),
    "aligned columns": lines(
        "Spring Open\n\nRank  Name          Points\n----  ----  ---",
        "{n:>4}  {name:<14}{points:>6}",
    ),
    "aligned with gaps": "Pos Name       Club   Pts\n  1 Ann Ash    Rooks   12\n"
    "  2 Bo Birch            9\n"
    "  3 Cy Cole    Rooks    6\n  4 Di Dunn             3\n",
    "single spaces": lines("Rank Name Points Record", "{n} {name} {points} 3-1-0"),
    "one cell to a line": lines("Rank\nName\nPoints", "{n}\n{name}\n{points}"),
    "one line": "1. Ann Ash, 2. Bo Birch, 3. Cy Cole, 4. Di Dunn",
    "qualified headers": lines("Classement général;Nom du joueur;Ville", "{n};{name};V{n}"),
    "a result that is the place": lines("Player,Overall,Painting", "{name},{n},{seed}"),
    "last week's place": lines("Place,Player,Last", "{n},{name},{seed}"),
    "a commander beside the player": lines("Place,Player,Commander", "{n},{name},Queen {surname}"),
    "a flag for making the cut": lines("Rank,Name,Top cut", "{n},{name},1"),
    "a remark that could be a name": lines("Place,Name", "{n},{name}", ",Great event"),
    "a remark with a comma": PLAIN + "Thanks all, see you next year",
    "figures in the name column": lines("Name,Points", "{name},{points}", "Players:,4\nRounds,5"),
    "a numbered legend": PLAIN + "\nTiebreakers\n1,Strength of schedule\n2,Head to head",
    "side by side": "Place,Name,,Place,Name\n1,Ann Ash,,3,Cy Cole\n2,Bo Birch,,4,Di Dunn\n",
}
LISTS = [
    "{n}. {name}",
    "{n}.{name}",
    "{n}) {name} - Skaven - {points} pts",
    "{n} - {name}",
    "{n}: {name} ({points} points)",
    "#{n} {name}",
    "{n}th place: {name}, Skaven",
    "{n}th {name} (3-1) [Skaven]",
    "> {n}. {surname}, {given}",
    "* {n}. **{name}** – Daughters of Khaine (Hagg Nar)",
    "{n}. {name} {points},5",
    "{n}. {name}, {points}",
    "{n}. {name}\t{points}",
    "{n}.\t{name}",
    "{n}. {name}\n",
    "{name} - {n}th",
    "{n}-{name} with {points} points",
    "Platz {n}: {name} ........ {points}",
    "{name}: {points} pts",
]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_layout_does_not_change_the_standings(places, layout):
    assert places(LAYOUTS[layout]) == IN_ORDER


@pytest.mark.parametrize("pattern", LISTS)
def test_a_list_is_found_inside_an_email(places, pattern):
    top = "Hi all,\n\n4 players came on 8 March, and it was close.\nI think this is right:\n"
    assert places(lines(top, pattern, "\nCheers, Ed\n12 High Street"), "mail.txt") == IN_ORDER


@pytest.mark.parametrize(
    "middle",
    [
        "2. Bo Birch\nCy Cole",
        "2-3. Bo Birch, Cy Cole",
        "=2 Bo Birch\n=2 Cy Cole",
        "T2 Bo Birch & Cy Cole",
    ],
)
def test_a_list_can_show_a_tie(places, middle):
    assert places(f"🥇 Ann Ash\n{middle}\n4. Di Dunn\n") == TIED


@pytest.mark.parametrize(
    "end",
    ["Dropped: Cy Cole, Di Dunn", "\nDropped:\nCy Cole\nDi Dunn", "Cy Cole (drop)\nDi Dunn (DQ)"],
)
def test_drops_under_a_list_tie_for_last(places, end):
    assert places(f"1. Ann Ash\n2. Bo Birch\n{end}\n").endswith("3 Cy Cole; 3 Di Dunn")


def test_a_list_keeps_what_only_one_name_carries(places):
    text = "1. Ann (the Axe)\n2. 50 Cent\n3. Cy - Cole\n4. Player 7\n5. T Dunn\n"
    assert places(text) == "1 Ann (the Axe); 2 50 Cent; 3 Cy - Cole; 4 Player 7; 5 T Dunn"


HARD_TO_TELL = [
    ("cp1252", ["José Núñez", "Ann Ash"]),
    ("mac_roman", ["Jörg Müller", "René Lefèvre"]),
    ("cp850", ["Jörg Müller", "René Lefèvre"]),
]
MISTAKEN = pytest.mark.xfail(reason="chardet takes it for another code page", strict=True)


@pytest.mark.parametrize(("encoding", "names"), HARD_TO_TELL)
def test_a_guess_at_the_encoding_is_noted_with_its_remedy(read, encoding, names):
    text = f"Place,Player\n1,{names[0]}\n2,{names[1]}\n"
    assert "save the file as UTF-8" in read(text.encode(encoding)).notes[0]


def test_an_accent_at_the_end_of_a_long_file_decides_its_encoding(read):
    rows = "".join(f"{n},Player number {n}\n" for n in range(1, 12_000))
    assert read(f"Place,Player\n{rows}12000,Zoë Ash\n").rows["player"][-1] == "Zoë Ash"


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        *(
            (wide, ["Łucja Żak", "李 伟"])
            for wide in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
        ),
        ("cp1252", ["Søren Kjær", "Þór Guðmundsson"]),
        ("cp1252", ["João Gonçalves", "Niccolò Lefèvre"]),
        ("cp1250", ["Łukasz Wąsik", "Michał Żak"]),
        ("cp1250", ["Jiří Dvořák", "Tomáš Černý"]),
        ("cp1250", ["Győző Szűcs", "Ann Ash"]),
        ("cp1251", ["Иван Петров", "Анна Белова"]),
        ("cp1254", ["Ayşe Yılmaz", "Çağrı Doğan"]),
        *(pytest.param(*case, marks=MISTAKEN) for case in HARD_TO_TELL),
        ("cp932", ["山田 太郎", "さとう はなこ"]),
    ],
)
def test_names_survive_their_encoding(places, encoding, names):
    text = f"Place,Player\n1,{names[0]}\n2,{names[1]}\n"
    assert places(text.encode(encoding)) == f"1 {names[0]}; 2 {names[1]}"


def test_a_file_may_mix_two_encodings(places):
    content = "Place,Player\n1,Zoë Ash\n".encode() + "2,Jörg Birch\n".encode("cp1252")
    assert places(content) == "1 Zoë Ash; 2 Jörg Birch"


def test_a_stray_quotation_mark_swallows_no_rows(places):
    text = 'Place,Player\n1,"Big" Ann\n2,"Bo Birch\n3,Cy "Ace" Cole\n4,Di Dunn"\n'
    assert places(text) == '1 "Big" Ann; 2 "Bo Birch; 3 Cy "Ace" Cole; 4 Di Dunn"'


def test_rows_are_numbered_by_the_lines_of_the_file(read):
    text = 'Title\n\nPlace,Player,List\n1,Ann Ash,"a\nb\n\nc"\n\n2,Bo Birch,d\n'
    assert read(text).rows["row"].to_list() == [4, 9]


def test_a_stray_separator_is_refused_and_not_read_as_a_shorter_name(refusal):
    assert "row 4" in str(refusal(PLAIN.replace("Cy Cole", "Cole,Cy")))


@given(st.lists(st.text('ab ,"\n', max_size=5), min_size=3, max_size=3), st.booleans())
def test_large_and_small_files_are_cut_into_the_same_cells(cells, quote):

    written = ['"' + cell.replace('"', '""') + '"' if quote else cell for cell in cells]
    content = ("Title\n\nPlace,Player,Army\n" + "".join(f"1,{c},x\n" for c in written)).encode()
    small = delimited.read_delimited(content, ",", Findings("file")).cells.rows()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(delimited, "BULK_BYTES", 0)
        assert delimited.read_delimited(content, ",", Findings("file")).cells.rows() == small
