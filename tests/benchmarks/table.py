"""The Markdown table that every benchmark prints."""


def header():
    print("| Measure | Figure | Target | Met |\n|---|---|---|---|")


def row(measure, figure, target="", met=None):
    verdict = "" if met is None else "yes" if met else "no"
    print(f"| {measure} | {figure} | {target} | {verdict} |", flush=True)


def at_most(measure, figure, value, limit, unit):
    row(measure, figure, f"{limit:,g} {unit} or less", value <= limit)
