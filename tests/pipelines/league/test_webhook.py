import html

import pytest

from pipelines.league import webhook
from tests.webhooks import mock_webhook

PINGS = ["<!channel>", "<!here|here>", "<@U024BE7LH>", "@all", "@everyone", "<@&165>", "@ada"]


@pytest.fixture
def waits(monkeypatch):
    waited = []
    monkeypatch.setattr(webhook.time, "sleep", waited.append)
    return waited


def test_users_text_reads_the_same_and_pings_nobody():
    text = f"{' '.join(PINGS)} &#64;all ![x](http://pixel.invalid/)"
    with mock_webhook() as (address, messages):
        webhook.send(address, text)
    [message] = messages
    assert "<" not in message["text"]
    assert message["allowed_mentions"] == {"parse": []}
    for shown in (html.unescape(message["text"]), message["content"]):
        assert [ping for ping in [*PINGS, "]("] if ping in shown] == []
        assert shown.replace("\N{ZERO WIDTH SPACE}", "") == text


def test_a_busy_channel_is_tried_again_when_it_says(waits):
    with mock_webhook((429, {"Retry-After": "7"})) as (address, messages):
        webhook.send(address, "News")
    assert (waits, len(messages)) == ([7], 2)


@pytest.mark.parametrize(
    ("answers", "tries"),
    [([(429, {"Retry-After": "3600"})], 1), ([(429, {})] * 5, 3), ([(404, {})], 1)],
)
def test_a_channel_that_will_not_take_it_is_left_alone(waits, answers, tries):
    with mock_webhook(*answers) as (address, messages), pytest.raises(webhook.Undelivered) as why:
        webhook.send(address, "News")
    assert (len(messages), address in str(why.value)) == (tries, False)


def test_discord_is_asked_as_it_wants_and_styles_no_name():
    requests = []
    with mock_webhook(requests=requests) as (address, messages):
        webhook.send(f"{address}?thread_id=7", "# __Ace__ ||B*b||\nhttps://club.example/a_b/")
    [(path, headers)] = requests
    assert path == "/hook?thread_id=7&wait=true"
    assert headers["User-Agent"].startswith("DiscordBot (")
    assert messages[0]["content"].splitlines() == [
        r"\# \_\_Ace\_\_ \|\|B\*b\|\|",
        "https://club.example/a_b/",
    ]
