"""Writing a league's public site, and reading it as a visitor would."""

from urllib.parse import urldefrag, urljoin

import lxml.html

from pipelines.steps.site import write_site

ADDRESS = "https://club.example/games/ladder/"


def written(league, folder, **settings):
    write_site(league, folder, league.rules().site.model_copy(update=settings))
    return folder


def files(folder):
    """Every file's bytes, by its path."""
    found = (path for path in folder.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def page_at(folder, path):
    return lxml.html.fromstring((folder / path).read_text(encoding="utf-8"))


def crawl(folder, *starts):
    """The pages that links lead to if the folder is served at ADDRESS, and the broken links."""
    pages, broken = {}, []
    waiting, seen = list(starts), set(starts)
    while waiting:
        path = waiting.pop()
        pages[path] = page = page_at(folder, path)
        for _, _, link, _ in page.iterlinks():
            address = urldefrag(urljoin(ADDRESS + path, link)).url
            target = address.removeprefix(ADDRESS)
            target += "index.html" if link.startswith(ADDRESS) and link.endswith("/") else ""
            if address.startswith("mailto:") or target in seen:
                continue
            seen.add(target)
            if not address.startswith(ADDRESS) or not (folder / target).is_file():
                broken.append((path, link))
            elif target.endswith(".html"):
                waiting.append(target)
    return pages, broken


def text_of(element):
    return " ".join(" ".join(element.itertext()).split())


def rows_of(page, table=0):
    return [[text_of(cell) for cell in row] for row in page.xpath("//tbody")[table]]
