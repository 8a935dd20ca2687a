"""The screens' speed as a teacher meets it: from her key or click to the frame that shows the result."""

import argparse
import statistics
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from benchmarks.bank import SEARCHES, many_questions
from benchmarks.browser import WINDOW, chromium, served
from benchmarks.corpus import corpus_folder
from mcq_studio.studio import Studio

REVIEWED, SEARCHED = 2_500, 25_000
GLANCE_MS = 250  # Between two keys: faster than anyone reads.
PATIENCE_MS, WORK_PATIENCE_MS = 60_000, 3_600_000
# Timed inside the page, from the event's own stamp, so that driving the browser adds nothing.
STOPWATCH = """([event, place, wanted]) => {
  window.took = new Promise((resolve) => addEventListener(event, ({ timeStamp }) => {
    const watcher = new MutationObserver(() => {
      if (!document.querySelector(wanted)) return;
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
    });
    watcher.observe(document.querySelector(place), { childList: true });
  }, { capture: true, once: true }));
}"""


@contextmanager
def open_studio(model, questions=0):
    with tempfile.TemporaryDirectory() as home:
        with Studio(home) as studio:
            course = studio.bank.courses.ensure("Benchmark").id
            studio.bank.questions.add(course, many_questions(questions) if questions else [])
            studio.settings.set("model", model)
            if model != "none":
                studio.get_model(model)
        with served(home) as (link, _), chromium() as browser:
            page = browser.new_page(viewport=WINDOW, locale="en")
            page.set_default_timeout(PATIENCE_MS)
            page.goto(link)
            yield page


def milliseconds(page, act, event, place, wanted="body"):
    """From `event` until the children of `place` have changed, `wanted` is there, and that is drawn."""
    page.wait_for_timeout(GLANCE_MS)
    page.evaluate(STOPWATCH, [event, place, wanted])
    act()
    return page.evaluate("window.took")


def show(label, times):
    print(f"{label:<52}median {statistics.median(times):>6.0f} ms, worst {max(times):>6.0f} ms")


def wait_for_work(page, result):
    """Ends the benchmark with the studio's own words if it fails, or runs out of questions."""
    trouble = page.locator(".notice.bad:not(.flags *), #activity .warn")
    result.or_(trouble).first.wait_for(timeout=WORK_PATIENCE_MS)
    if not result.count():
        raise SystemExit(trouble.first.inner_text())


def prepare_draft(page, file, count, pages):
    page.locator("[type=file]").set_input_files(file)
    wait_for_work(page, page.locator(".document"))
    page.get_by_label("How many questions").fill(str(count))
    page.get_by_text("Only some pages").click()
    page.get_by_label("Pages", exact=True).fill(pages)
    return page.get_by_role("button", name="Draft questions")


def review(options):
    with open_studio(options.model, REVIEWED) as page:
        prepare_draft(page, options.file, 1000, options.pages).click()
        bar = page.locator("#activity")
        wait_for_work(page, bar.get_by_text("left"))
        page.locator(".question").wait_for()

        def press(key, *watched):
            return [
                milliseconds(page, lambda: page.keyboard.press(key), *watched) for _ in range(options.times)
            ]

        label = f"{REVIEWED:,} questions, {options.model} drafting"
        show(f"{label}: next", press("j", "keydown", ".desk"))
        show(f"{label}: accept", press("a", "keydown", ".desk"))
        page.keyboard.press("e")
        show(f"{label}: saved", press("x", "keydown", ".save-state", "[data-state=saved]"))
        expect(bar, "drafting must last to the end").to_contain_text("Drafting:")


def search(options):
    with open_studio("none", SEARCHED) as page:
        page.get_by_role("link", name="Bank").click()
        box = page.get_by_label("Search questions")
        box.wait_for()
        times = [
            milliseconds(page, lambda text=text: box.fill(text), "input", ".card > .stack")
            for text in SEARCHES * max(options.times // len(SEARCHES), 1)
        ]
        show(f"{SEARCHED:,} questions: search", times)


def draft(options):
    with open_studio(options.model) as page:
        start = time.perf_counter()
        button = prepare_draft(page, options.file, options.count, options.pages)
        clicked = time.perf_counter()
        button.click()
        rows = page.locator(".queue li")
        print(f"upload and reading: {clicked - start:.1f} s")
        for number in (1, options.count):
            wait_for_work(page, rows.nth(number - 1))
            print(f"click to question {number}: {time.perf_counter() - clicked:.1f} s")


def main():
    modes = {mode.__name__: mode for mode in (review, search, draft)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mode", choices=modes)
    parser.add_argument("--model", default="starter", help="a name from `mcq-studio models list`, or none")
    parser.add_argument("--file", type=Path, default=corpus_folder() / "documents" / "en-book-300-pages.pdf")
    parser.add_argument("--pages", default="", help="such as 20-60")
    parser.add_argument("-n", "--count", type=int, default=20, help="questions to draft")
    parser.add_argument("--times", type=int, default=35, help="repeats of each measurement")
    options = parser.parse_args()
    modes[options.mode](options)


if __name__ == "__main__":
    main()
