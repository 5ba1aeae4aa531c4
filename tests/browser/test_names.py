from pipelines.access.password import set_password
from pipelines.launch import ingest
from pipelines.readers import ReadOptions
from pipelines.snapshot import open_snapshot
from tests.browser.desk_steps import enter, pick, press, sign_in, wait_for
from tests.browser.driving import choose, fits_the_screen
from tests.leagues import HEADER, days_ago, people, write_csv

PASSWORD = "correct horse battery"


def test_a_maintainer_picks_a_name_merges_labels_unranks_and_erases(league, serve, visit, tmp_path):
    rows = []
    for month, name in enumerate(["Scot Masson", "Scott Masson"]):
        players = [name, "Zenobia Quillfeather", *people(10, start=3 * month)]
        factions = ["Space Marine", *["Space Marines"] * 11]
        details = f"Open {month}", days_ago(100 - 40 * month), 4
        rows += [
            (*details, n, *row) for n, row in enumerate(zip(players, factions, strict=True), 1)
        ]
    history = write_csv(tmp_path / "history.csv", (*HEADER, "faction"), rows)
    ingest(league, [history], ReadOptions(), replace=False)
    set_password(league, PASSWORD)
    url = serve(league, PREFECT_HOME=str(tmp_path / "prefect"))
    page = visit(f"{url}/desk")
    sign_in(page, PASSWORD)

    pick(page, "Names")
    pick(page, "Same person")
    choose(page, "Name to show", "Scott Masson")
    press(page, "Save 1 answer and publish")
    wait_for(page, "No questions about names are open")
    assert "Scott Masson" in open_snapshot(league).ladder()["player"]

    pick(page, "Labels")
    pick(page, "The same")
    wait_for(page, "Save 1 answer")
    assert fits_the_screen(page)
    press(page, "Save 1 answer and publish")
    wait_for(page, "No two factions look alike")
    assert set(open_snapshot(league).query("FROM results")["faction"]) == {"Space Marines"}

    pick(page, "Players")
    enter(page, "Find a player", "zenobia quilfeather")
    press(page, "Choose")
    pick(page, "Unrank")
    press(page, "Unrank and publish")
    wait_for(page, "out of the ranking")
    ladder = open_snapshot(league).ladder()
    assert ladder.filter(player="Zenobia Quillfeather")["rank"].item() is None

    pick(page, "Erase")
    press(page, "Erase the name…")
    wait_for(page, "This cannot be undone")
    assert fits_the_screen(page)
    press(page, "Erase for good")
    wait_for(page, "Erased a player's name")
    assert "Quillfeather" not in page.inner_text("body")
    assert "Quillfeather" not in (league.originals / "history.csv").read_text()
