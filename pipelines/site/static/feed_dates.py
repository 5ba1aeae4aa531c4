"""When each entry of the feed came to read as it does. A reader fetches it again only then."""

import json
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from hashlib import sha256

from pipelines.league.files import write_atomically
from pipelines.site.static.site import Site


def dates_of(site: Site, texts: Mapping[str, str]) -> dict[str, datetime]:
    """By the entries' ids. A text that is new to us is as new as the published ladder."""
    path = site.league.cache / "feed-dates.json"
    published = (site.snapshot.published_at or datetime.now(UTC)).replace(microsecond=0)
    known: dict[str, tuple[str, datetime]] = {}
    with suppress(OSError, ValueError, TypeError):
        stored = json.loads(path.read_bytes())
        known = {entry: (text, datetime.fromisoformat(at)) for entry, text, at in stored}
    now = {}
    for entry, text in texts.items():
        digest = sha256(text.encode()).hexdigest()[:12]
        before, since = known.get(entry, (None, published - timedelta(seconds=1)))
        moment = since if before == digest else max(published, since + timedelta(seconds=1))
        now[entry] = digest, moment
    if now != known:
        rows = [(entry, digest, moment.isoformat()) for entry, (digest, moment) in now.items()]
        with suppress(OSError):
            write_atomically(path, json.dumps(rows))
    return {entry: moment for entry, (_, moment) in now.items()}
