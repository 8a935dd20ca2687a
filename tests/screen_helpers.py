from playwright.sync_api import expect

from bank_helpers import make_question

ORGANS = (  # noqa: SIM905
    "aorta bladder cornea diaphragm elbow femur gullet heel iris jaw "
    "knee larynx molar nostril ovary pancreas retina spleen thyroid uvula"
).split()


def add_questions(bank, course, count, state="draft", **fields):
    """None is a near-duplicate of another."""
    questions = [
        make_question(f"Where is the {organ}?", (f"By the {organ}", "Head", "Foot", "Hand"), **fields)
        for organ in ORGANS[:count]
    ]
    return bank.questions.add(course, questions, state=state)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def click(page, name):
    button(page, name).click()


def stem(page):
    return page.locator("[name=stem]")


def wait_until_saved(page):
    expect(page.locator(".save-state")).to_have_attribute("data-state", "saved")


def downloaded(page, name):
    with page.expect_download() as download:
        click(page, name)
    return download.value.path().read_bytes()
