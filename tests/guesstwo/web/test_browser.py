"""The page, in real Chromium."""

import csv
import shutil
import socket
import threading
from contextlib import ExitStack, contextmanager

import pytest
import uvicorn
from fastapi.responses import HTMLResponse

from guesstwo.web.api import EXAMPLES
from guesstwo.web.app import create_app

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=30_000)

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")


@contextmanager
def running(app):
    server = uvicorn.Server(
        uvicorn.Config(app, log_config=None, lifespan="off", ws="none", interface="asgi3")
    )
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="module")
def home(app):
    with running(app) as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def page(browser):
    """A tab that must end with no script error, no dialog and no request to another host."""
    faults = []
    with browser.new_context(viewport={"width": 1200, "height": 800}) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith("http://127.0.0.1:") or faults.append(sent.url))
        yield page
    assert not faults


def guess(page, text):
    page.get_by_label("A paragraph").fill(text)
    page.get_by_role("button", name="Guess").click()
    settle(page)


def settle(page):
    expect(page.locator("section:visible")).to_have_attribute("aria-busy", "false")


def tab_to(page, selector):
    for _ in range(40):
        page.keyboard.press("Tab")
        if page.locator(f"{selector}:focus").count():
            return
    pytest.fail(f"the Tab key never reaches {selector}")


def test_examples_show_their_guesses_and_evidence(page, home, bundled):
    page.goto(home)
    expect(page.locator(".guess strong")).to_have_text(["lion", "cheetah"])
    for example in EXAMPLES:
        page.get_by_role("button", name=example.title).click()
        settle(page)
        answer = bundled.solve(example.text, explain=True)
        expect(page.locator(".guess strong")).to_have_text([answer.x, answer.y])
        expect(page.locator("#answer .share")).to_have_count(1 + len(answer.alternatives))
        expect(page.locator(".paragraph")).to_have_text(example.text)
    page.get_by_role("button", name=EXAMPLES[0].title).click()
    settle(page)
    answer = bundled.solve(EXAMPLES[0].text, explain=True)
    quote = page.locator("#evidence blockquote").first
    expect(quote).to_be_hidden()
    page.locator("#evidence summary").first.click()
    expect(quote).to_be_visible()
    expect(quote).to_have_text(answer.explanation.checks[0].evidence[0])


def test_highlights_count_code_points_and_markup_stays_text(page, home):
    text = "🍋🍋🍋 <img src=a onerror=alert(1)> &amp; hello.\nX is yellow. Y is green."
    page.goto(home)
    guess(page, text)
    assert page.locator(".paragraph").text_content() == text
    expect(page.locator(".paragraph mark.y")).to_have_text(["Y is green."])
    expect(page.locator("main img")).to_have_count(0)


def test_the_switch_shows_what_the_constraints_changed(page, home):
    page.goto(home)
    page.get_by_text("Choose between two things").click()
    page.get_by_label("One choice").fill("rat")
    page.get_by_label("The other").fill("mouse")
    guess(
        page,
        "X is timid, squeaks, has round ears and nibbles cheese. Y lives in sewers, gnaws through pipes, "
        "raids garbage in city alleys and spread the plague. X is bigger than Y.",
    )
    expect(page.locator(".guess strong")).to_have_text(["rat", "mouse"])
    expect(page.locator(".changed")).to_contain_text("ruled out X = mouse, Y = rat")
    page.get_by_role("switch").uncheck()
    expect(page.locator(".guess strong")).to_have_text(["mouse", "rat"])
    expect(page.locator(".changed")).to_contain_text("the answer is X = rat, Y = mouse")


def test_outside_names_and_unexplained_clues_are_shown(page, home):
    def outside(route):
        answer = route.fetch().json()
        answer |= {"x": "quokka two", "outside": ["quokka two"]}
        answer["alternatives"][0] |= {"y": "wug", "outside": ["wug"]}
        answer["explanation"]["unexplained"] = [{"slot": "Y", "read": "built to <b>sprint</b>"}]
        route.fulfill(json=answer)

    page.route("**/api/solve", outside)
    page.goto(home)
    expect(page.locator(".guess.x")).to_have_text("X quokka two outside the catalogue")
    expect(page.locator(".guess.y .outside")).to_have_count(0)
    expect(page.locator("#answer .share").nth(1)).to_contain_text("wug outside the catalogue")
    expect(page.locator(".clue")).to_have_text("Y “built to <b>sprint</b>”")


def test_a_field_suggests_a_few_names_that_fit(page, home):
    page.goto(f"{home}#compare")
    settle(page)
    page.get_by_label("First thing").fill("Lemo")
    expect(page.locator("#things option").first).to_have_attribute("value", "lemon")
    page.get_by_label("Second thing").fill("e")
    expect(page.locator("#things option")).to_have_count(30)


def test_an_error_replaces_the_answer(page, app):
    with ExitStack() as server:
        page.goto(server.enter_context(running(app)))
        settle(page)
        guess(page, "Lemons are sour.")
        expect(page.get_by_role("alert")).to_contain_text("neither X nor Y")
        page.get_by_role("switch").uncheck()
        expect(page.locator("#answer")).to_be_hidden()
    guess(page, "X is sour.")
    expect(page.get_by_role("alert")).to_contain_text("does not answer")


def test_a_late_answer_does_not_replace_a_newer_one(page, home, bundled):
    held = []
    page.route("**/api/solve", lambda route: held.append(route) if len(held) < 2 else route.continue_())
    page.goto(home)
    text = "X has a trunk and tusks. Y squeaks and eats cheese."
    guess(page, text)
    for route in held:
        route.continue_()
        route.request.response().finished()
    page.evaluate("new Promise((done) => setTimeout(done, 100))")
    assert len(held) == 2
    expect(page.locator(".guess.x strong")).to_have_text(bundled.solve(text).x)


def test_everything_by_keyboard(page, home, bundled):
    page.goto(home)
    settle(page)
    tab_to(page, "#text")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(EXAMPLES[1].text)
    page.keyboard.press("Control+Enter")
    expect(page.locator(".guess.x strong")).to_have_text(bundled.solve(EXAMPLES[1].text).x)
    tab_to(page, "#constraints")
    page.keyboard.press("Space")
    expect(page.locator("#answer")).to_contain_text("make no difference")
    tab_to(page, "#evidence summary")
    page.keyboard.press("Enter")
    expect(page.locator("#evidence blockquote").first).to_be_visible()

    tab_to(page, "[href='#explore']")
    page.keyboard.press("Enter")
    expect(page.locator("#diagram svg")).to_be_visible()
    tab_to(page, ".link")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".link").last).to_be_focused()
    names = page.locator(".link").last.get_attribute("aria-label").replace(" above ", " > ")
    expect(page.locator("#edge h3")).to_have_text(names)

    tab_to(page, "[href='#compare']")
    page.keyboard.press("Enter")
    expect(page.locator("#verdicts")).to_be_visible()
    for field, word in (("#a", "mouse"), ("#b", "whale"), ("#on", "weight")):
        tab_to(page, field)
        page.keyboard.insert_text(word)
    page.keyboard.press("Enter")
    expect(page.locator("#verdicts .claim")).to_have_text(["whale > mouse"])


def test_a_phone_never_scrolls_sideways(page, home):
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto(home)
    guess(page, f"X is {'long' * 100}. Y is bigger than X.")
    for view, result in (("Solve", "#answer"), ("Explore", "#diagram"), ("Compare", "#verdicts")):
        page.get_by_role("link", name=view).click()
        expect(page.locator(result)).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_odd_names_stay_text_in_a_diagram_and_its_export(page, odd):
    with running(create_app(odd)) as address:
        page.goto(address)
        guess(page, "X is red and round. Y is blue and flat.")
        expect(page.locator(".guess strong")).to_have_text(["<img src=a onerror=alert(1)>", "=1+1"])
        page.get_by_role("link", name="Explore").click()
        page.get_by_role("combobox", name="Scale").select_option("size")
        settle(page)
        assert set(page.locator(".node").all_text_contents()) == set(odd.catalogue.names)
        line = page.locator(".link").first.bounding_box()
        page.mouse.click(line["x"] + line["width"] / 2, line["y"] + line["height"] / 2)
        expect(page.locator("#edge blockquote")).to_contain_text("<script>alert(2)</script>")
        expect(page.locator("main :is(img, script)")).to_have_count(0)
        with page.expect_download() as download:
            page.get_by_role("link", name="Download").click()
        assert download.value.suggested_filename == "guesstwo-size.csv"
        rows = csv.DictReader(download.value.path().read_text(encoding="utf-8").splitlines())
        assert {row["lesser"] for row in rows} == {"'=1+1", 'café "&amp;"'}


def test_a_folder_with_only_knowledge_opens_on_explore(page, knowledge_only):
    with running(create_app(knowledge_only)) as address:
        page.goto(address)
        expect(page.locator("#diagram svg")).to_be_visible()
        expect(page.locator("nav a")).to_have_text(["Explore", "Compare"])


def test_another_site_can_link_to_the_page_and_nothing_more(page, app):
    statuses = []

    async def watched(scope, receive, send):
        async def note(message):
            statuses.extend([message["status"]] if "status" in message else [])
            await send(message)

        await app(scope, receive, note)

    with running(watched) as home, running(HTMLResponse(f'<a href="{home}">go</a>')) as other:
        page.goto(other)
        page.evaluate(
            """(home) => Promise.allSettled([
                fetch(`${home}api/export?scale=size`, { mode: "no-cors" }),
                fetch(`${home}api/solve`, { mode: "no-cors", method: "POST", body: '{"text": "X"}' }),
                fetch(`${home}api/solve`, { method: "POST", headers: { "Content-Type": "text/json" } }),
            ])""",
            home,
        )
        assert statuses == [403, 403, 403]
        page.get_by_role("link").click()
        expect(page.locator("#answer")).to_be_visible()
