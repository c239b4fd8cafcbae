import json
import shutil

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from spacy_lecove import InputError, render


@pytest.fixture(scope="module")
def browser(missing):
    with sync_playwright() as playwright:
        program = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
        try:
            opened = playwright.chromium.launch(executable_path=program)
        except Error:
            missing("no Chromium; run `playwright install chromium`")
        yield opened


@pytest.fixture
def page(browser):
    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    assert errors == []


def test_choosing_a_verb_and_moving_the_slider(lecove, page, opinions, tmp_path):
    lecove("pairs", opinions, "-o", tmp_path / "report.html")
    page.goto((tmp_path / "report.html").as_uri())
    page.select_option("#opinion", index=2)
    page.locator("article mark", has_text="reverse").click()
    expect(page.locator("article mark.similar")).to_have_text(["vacate"])
    expect(page.locator("article mark.opposite")).to_have_text(["affirm"])
    page.locator(".match summary").first.click()
    expect(page.locator(".match td").first).to_have_text("context_cosine")
    page.locator("#threshold").press("End")
    expect(page.locator("article mark.similar")).to_have_count(0)
    expect(page.locator("#counts")).to_contain_text(" 0 similar")


def test_markup_stays_text(lecove, page, tmp_path):
    markup = '</template><script>document.title = "changed"</script><b>'
    record = {"title": f'">{markup}', "text": f"😀 {markup} He argues so. She contends otherwise."}
    lecove("pairs", "-", "-o", tmp_path / "report.html", input=json.dumps(record))
    page.goto((tmp_path / "report.html").as_uri())
    page.locator("article mark", has_text="contends").click()
    expect(page.locator("article")).to_have_text(record["text"])
    expect(page.locator("option")).to_have_text(record["title"])
    assert (page.title(), page.locator("b").count()) == ("Verb pairs", 0)


def test_the_notebook_view(page, nlp, text):
    page.set_content(render(nlp(text))._repr_html_())
    frame = page.frame_locator("iframe")
    frame.locator("article mark", has_text="argues").press("Enter")
    expect(frame.locator(".match button")).to_have_text(["contends"])


def test_render_takes_a_span_and_refuses_an_unprocessed_doc(nlp, text):
    doc = nlp("He paid. He argues so. She contends otherwise.")
    assert 'He <mark tabindex="0">argues</mark> so.</template>' in render(doc[3:7])
    with pytest.raises(InputError, match="run it through"):
        render(nlp.make_doc(text))
