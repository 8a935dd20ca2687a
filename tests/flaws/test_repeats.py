import pytest

from flaw_questions import question
from mcq_studio.quality import repeats
from mcq_studio.quality.repeats import RepeatIndex


def is_repeat(code, first, second):
    index = RepeatIndex()
    index.add(question(first, code), "first")
    return index.find(question(second, code)) == "first"


@pytest.mark.parametrize(
    ("code", "first", "second"),
    [
        (
            "en",
            "Which organ pumps blood? | *the heart | lung",
            "Blood is pumped by the ____. | liver | *Heart",
        ),
        ("en", "Ice floats. | *True | False", "ice floats | True | *False"),
        ("es", "¿Qué órgano bombea la sangre? | *el corazón", "La sangre la bombea el ____. | *corazón"),
        ("pl", "Który narząd pompuje krew? | *serce", "Co pompuje krew? | *Serce"),
        ("eu", "Zein organok ponpatzen du odola? | *bihotzak", "Zerk ponpatzen du odola? | *bihotzak"),
        ("fa", "کدام اندام خون را پمپ می‌کند؟ | *قلب", "چه چيزي خون را پمپ ميكند؟ | *قلب"),
    ],
)
def test_repeats(code, first, second):
    assert is_repeat(code, first, second)


@pytest.mark.parametrize(
    ("code", "first", "second"),
    [
        ("en", "Which is true? | *Ice floats | Tin floats", "Which is true? | *Neon glows | Tin glows"),
        ("en", "What is 2 + 2? | *4 | 5", "What is 2 * 2? | *4 | 6"),
        ("en", "Which gas burns in air? | *hydrogen", "Which gas does not burn in air? | *hydrogen"),
        ("en", "Which organ stores vitamin A? | *liver", "Which organ stores vitamin D? | *liver"),
        ("en", "Which is a metal? | tin | *all of the above", "Which is a metal? | zinc | *all of the above"),
        ("en", "Hot dry air rises fast. | *True | False", "Hot dry air rises. | *True | False"),
        ("es", "¿Qué órgano produce bilis? | *el hígado", "¿Qué órgano almacena glucógeno? | *el hígado"),
        ("pl", "Co wytwarza żółć? | *wątroba", "Co gromadzi glikogen? | *wątroba"),
        ("eu", "Zerk sortzen du behazuna? | *gibelak", "Zerk gordetzen du glukogenoa? | *gibelak"),
        ("fa", "کدام اندام صفرا می‌سازد؟ | *کبد", "کدام اندام قند ذخیره می‌کند؟ | *کبد"),
    ],
)
def test_near_misses(code, first, second):
    assert not is_repeat(code, first, second)


def test_look_alike_questions_are_not_compared_pair_by_pair(monkeypatch):
    comparisons = []
    monkeypatch.setattr(repeats, "_are_alike", lambda *pair: comparisons.append(pair))
    index = RepeatIndex()
    for number in range(1000):
        name = "".join("klmnpqrstv"[int(digit)] for digit in f"{number:04}")
        asked = question(f"Which organ stores the compound {name}? | *liver | {name}")
        index.find(asked)
        index.add(asked, number)
    assert len(comparisons) < 100 * 1000
