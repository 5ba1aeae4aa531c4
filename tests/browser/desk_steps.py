"""What a maintainer does at the desk, for browser tests and benchmarks."""

from tests.browser.driving import settle


def press(page, label):
    page.get_by_role("button", name=label, exact=True).first.click()


def pick(page, label):
    """Choose a section, an action or an answer."""
    page.get_by_role("radio", name=label, exact=True).first.click()


def wait_for(page, text):
    page.get_by_text(text).first.wait_for()
    settle(page)


def enter(page, label, text):
    field = page.get_by_label(label, exact=True)
    field.fill(text)
    field.press("Enter")


def sign_in(page, password):
    page.get_by_label("Maintainers' password").fill(password)
    press(page, "Sign in")


def upload(page, path):
    page.locator("input[type=file]").set_input_files(path)
