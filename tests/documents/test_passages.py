import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mcq_studio.documents import choose_passages, read_pasted
from mcq_studio.documents.page_ranges import chosen_pages
from mcq_studio.errors import StudioError

COURSE = read_pasted(
    """
# Cells
## Mitochondria
They release the energy that is stored in food.
## Membranes
A membrane controls what enters the cell.
```
simulate(cell)
```
## Exercises
### Warm-up
1. Name two organelles.
# References
In C++ a reference is another name for a variable that already exists.
# Bibliography
Ruiz, A. (2020). Cells for everyone. Valley Press.
""",
    "course",
)
TITLES = [section.title for section in COURSE.sections]


def chosen(documents=(COURSE,), **choice):
    return [passage.section for passage in choose_passages(documents, **choice)]


def test_only_content_is_chosen_and_a_title_alone_does_not_decide():
    assert chosen() == ["Mitochondria", "Membranes", "References"]
    assert not any("simulate" in passage.text for passage in choose_passages([COURSE]))


@pytest.mark.parametrize(
    "titles, expected",
    [
        (["Cells"], ["Mitochondria", "Membranes"]),
        (["Cells", "Membranes"], ["Membranes"]),
        (["Exercises", "Bibliography"], ["Warm-up", "Bibliography"]),
    ],
)
def test_choosing_sections(titles, expected):
    assert chosen(sections=[("course", TITLES.index(title)) for title in titles]) == expected


def test_code_comes_with_a_chosen_section():
    [passage] = choose_passages([COURSE], sections=[("course", TITLES.index("Membranes"))])
    assert passage.text.endswith("simulate(cell)")


@pytest.mark.parametrize(
    "topic, expected",
    [
        ("the mitochondrion", ["Mitochondria"]),
        ("cells", ["Mitochondria", "Membranes"]),
        ("cell membrane", ["Membranes"]),
        ("ENERGY, variables", ["Mitochondria", "References"]),
        ("volcanoes", []),
    ],
)
def test_choosing_a_topic(topic, expected):
    assert chosen(topic=topic) == expected


def test_pages_apply_to_every_file_of_a_course():
    other = read_pasted("# Rocks\nGranite has large crystals.", "other")
    assert chosen([COURSE, other], pages="1") == ["Mitochondria", "Rocks"]
    assert chosen([COURSE, other], pages="2") == ["Membranes"]


@pytest.mark.parametrize(
    "typed, pages",
    [("3-5,9", [3, 4, 5, 9]), (" 4 – 5; 2 ", [2, 4, 5]), ("8-", [8, 9]), ("۲-۳", [2, 3]), ("8-99", [8, 9])],
)
def test_page_ranges_as_people_type_them(typed, pages):
    assert chosen_pages(typed, 9) == pages


@pytest.mark.parametrize("typed", ["five", "5-3", "0", "1-2-3", "-", "12", "9" * 5000])
def test_a_bad_page_range_is_named(typed):
    with pytest.raises(StudioError, match="page"):
        chosen_pages(typed, 9)


@pytest.mark.parametrize("sentence_end", [".", ""])
def test_a_long_persian_paragraph_is_cut_by_the_models_tokens_with_nothing_dropped(sentence_end):
    def count(text):
        return len(text.encode())

    text = " ".join(f"کلاس سلامت شماره {number} آغاز می‌شود{sentence_end}" for number in range(1000))
    passages = choose_passages([read_pasted(text, "notes")], count_tokens=count, max_tokens=300)
    assert all(200 < count(passage.text) <= 300 for passage in passages[:-1])
    assert " ".join(passage.text for passage in passages).split() == text.split()
    assert all(passage.text.endswith(sentence_end) for passage in passages)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text("abz Ż.:\n", min_size=1, max_size=300), st.integers(1, 60))
def test_passages_fit_and_stand_word_for_word_in_their_page(text, limit):
    document = read_pasted("Start with this fact.\n\n" + text, "notes", "en")
    passages = choose_passages([document], count_tokens=len, max_tokens=limit)
    blocks = [block for passage in passages for block in passage.blocks]
    assert all(len(passage.text) <= limit for passage in passages)
    assert all(block.text in document.pages[block.page - 1].text for block in blocks)
    content = [block.text for block in document.blocks if block.kind not in ("heading", "label")]
    assert "".join(block.text for block in blocks).replace(" ", "") == "".join(content).replace(" ", "")
