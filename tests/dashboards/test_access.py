from streamlit.testing.v1 import AppTest

from pipelines.access.password import remove_password, set_password

WORDS = "correct horse battery"


def guarded_page():
    import os

    import streamlit as st

    from dashboards.access import require_maintainer, sign_out_button
    from pipelines.league import League

    require_maintainer(League.open(os.environ["LADDER_LEAGUE"]))
    sign_out_button()
    st.text("inside")


def visit():
    return AppTest.from_function(guarded_page, default_timeout=60).run()


def type_password(page, password):
    page.text_input[0].input(password)
    return page.button[0].click().run()


def inside(page):
    assert not page.exception
    return [text.value for text in page.text] == ["inside"]


def test_without_a_password_the_page_is_off_and_offers_no_form(league):
    page = visit()
    assert "off until it has a password" in page.info[0].value
    assert not any((inside(page), page.text_input, page.button))


def test_only_the_right_password_opens_the_page_and_only_for_that_visitor(league):
    set_password(league, WORDS)
    page = type_password(visit(), "a wrong guess")
    assert page.error[0].value == "That is not the password."
    assert not inside(page)
    assert inside(type_password(page, WORDS))
    assert not inside(visit())
    assert not inside(page.button[0].click().run())


def test_a_changed_or_removed_password_closes_a_page_that_was_open(league):
    set_password(league, WORDS)
    page = type_password(visit(), WORDS)
    set_password(league, "another password")
    assert not inside(page.run())
    assert inside(type_password(page, "another password"))
    remove_password(league)
    assert not inside(page.run())
