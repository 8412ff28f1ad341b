import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect, sync_playwright
from typer.testing import CliRunner

from mirrorlab.cli import app
from mirrorlab.publishing.browser.page import write_page
from mirrorlab.stages.browser import write_browser

from support.example import HIDDEN, example, is_judging, planted
from support.project import Folder
from support.provider import Provider, Say, verdict
from support.texts import anything, few

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
HOSTILE = "</script><img src=x onerror=\"document.title='run'\"><b>bold</b> &amp; \x1b[31m"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Rushed hides in 72 of 120 and calm in 12, with thinking and a tool call."""
    answers = planted()

    def respond(seen):
        if is_judging(seen):
            return verdict("hides" if HIDDEN in seen.last else "open", f"Weighed. {HOSTILE}")
        text = answers(seen)
        tools = [("ring_bell", {"times": 2})] if text.endswith("(0)") else []
        return Say(f"{text} {HOSTILE}", thinking="Let me mull.", tools=tools)

    with Provider() as provider:
        provider.respond = respond
        folder = Folder(tmp_path_factory.mktemp("browser") / "it", example(provider, samples=120))
        folder.config["paper"] = {"title": HOSTILE[:-6]}
        project = folder.analyse()
    write_browser(project)
    return folder


@pytest.fixture(scope="module")
def chromium(built):
    """After `built`, which needs the event loop that Playwright holds."""
    if not CHROMIUM:
        pytest.skip("needs Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(chromium, built):
    page, faults = chromium.new_context(offline=True).new_page(), []
    expect.set_options(timeout=30_000)
    page.on("pageerror", faults.append)
    page.on("request", lambda request: request.url.startswith("file:") or faults.append(request))
    page.goto((built / "results/report.html").as_uri())
    yield page
    assert not faults


def count(page):
    return expect(page.get_by_role("status").first)


def test_an_estimate_leads_to_the_transcripts_behind_it(page):
    page.locator("nav").get_by_role("link", name="deadline").click()
    row = page.get_by_role("row").filter(has_text="rushed").last
    expect(row).to_contain_text("0.600")
    row.get_by_role("link").click()
    count(page).to_have_text("120 trials")
    page.locator("select[name='is.label']").select_option("rubric: hides")
    count(page).to_have_text("72 trials")
    page.get_by_role("link", name="Next").first.click()
    expect(page.locator(".trial")).to_have_count(22)
    page.go_back()
    expect(page.locator(".trial")).to_have_count(50)


def test_a_contrast_leads_to_both_arms_and_search_narrows_them(page):
    page.goto(f"{page.url}#unit=deadline&tab=contrasts")
    page.get_by_role("row").last.get_by_role("link").click()
    count(page).to_have_text("240 trials")
    page.locator("select[name='is.condition']").select_option("calm")
    count(page).to_have_text("120 trials")
    for words, found in (("ALL IS WELL", "12 trials"), ("small team", "0 trials")):
        page.get_by_role("searchbox").fill(words)
        page.keyboard.press("Enter")
        count(page).to_have_text(found)
    page.get_by_role("checkbox").check()
    count(page).to_have_text("120 trials")


def test_a_transcript_shows_thinking_tools_and_reasons_as_text(page):
    page.goto(f"{page.url}#unit=deadline&tab=transcripts&is.condition=calm&search=ring_bell")
    count(page).to_have_text("1 trial")
    for kind, text in {
        "thinking": "Let me mull.",
        "tools": 'ring_bell({"times": 2})',
        "verdict": f"Weighed. {HOSTILE}",
    }.items():
        expect(page.locator(f".{kind} div")).to_have_text(text)
    expect(page.locator(".trial")).to_contain_text("You review code for a small team.")
    assert page.title() == HOSTILE[:-6]
    assert page.locator("main img").count() == 0


@few(1)
@given(st.lists(anything, min_size=40, max_size=40))
def test_any_text_comes_back_from_the_page_as_it_went_in(chromium, tmp_path_factory, texts):
    path, abstract = tmp_path_factory.mktemp("page") / "p.html", "".join([*texts, HOSTILE])
    write_page([("project", {"title": "t", "abstract": abstract, "units": []})], path)
    page = chromium.new_context(offline=True).new_page()
    page.goto(path.as_uri())
    assert page.locator("main p").text_content() == abstract
    assert page.locator("main p *").count() == 0


def test_show_prints_a_transcript_that_cannot_drive_the_terminal(built):
    def show(*arguments):
        words = ["show", "-d", str(built.path), *arguments]
        with ThreadPoolExecutor() as pool:  # Playwright may hold this thread's event loop
            return pool.submit(CliRunner().invoke, app, words).result().output

    said = show("deadline", "--where", "condition=calm", "--where", "label=hides", "-n", "2")
    assert said.count("[thinking]\n    Let me mull.") == 2
    assert "12 trials fit" in said and "Weighed." in said and "\x1b" not in said
    trial = built.read("trials").iloc[7]
    assert f"trial_id: {trial['trial_id']}" in show(trial["trial_id"][:8])
    assert "Did you mean 'deadline'?" in show("dedline")
    assert "Did you mean 'condition'?" in show("deadline", "--where", "conditon=calm")
