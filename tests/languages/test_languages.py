import random

import pytest

from mcq_studio.languages import LANGUAGES, detect_language, detection, get_language


@pytest.mark.parametrize(
    ("code", "sentences"),
    [
        ("en", ["Dr. Snow met John F. Kennedy, e.g. in 3.5 days.", "It has vitamin C.", "pH is low."]),
        ("en", ['He asked "Why?"', "B. F. Skinner knew (see Fig. 2).", "It was\n5 V.", "Good."]),
        ("en", ["1. Boil the water.", "2. Cool it."]),
        ("es", ["El Dr. Ruiz vive en la pág. 3.", "¿Dónde?", "¡Allí!"]),
        ("pl", ["W 1990 r. zbadano m.in. Tatry.", "Było to w 1991 r.", "Potem nic."]),
        ("eu", ["XX. mendean 2. Mundu Gerra izan zen.", "Gero ez."]),
        ("fa", ["عدد ۳.۵ بزرگ است.", "آیا درست است؟", "بله."]),
    ],
)
def test_sentences(code, sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in get_language(code).sentence_spans(text)] == sentences


def test_a_blank_line_ends_a_sentence():
    assert get_language("en").sentence_spans("Title\r\n\r\nbody\ntext") == [(0, 5), (9, 18)]


def test_sentences_lose_no_text():
    chooser = random.Random(0)
    pieces = ["A", "b", "Dr", "1", ".", "...", "?", "؟", " ", " ", "\n", '"', ")", "e.g."]
    for _ in range(500):
        text = "".join(chooser.choices(pieces, k=20))
        spans = get_language(chooser.choice(LANGUAGES)).sentence_spans(text)
        assert "".join("".join(text[start:end] for start, end in spans).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("كتاب‌هاي ۱۲", "کتابهای 12"),
        ("ÉNERGIE  ﬁne", "e\u0301nergie fine"),
        ("don’t", "DON'T"),
        ("معمولاً", "معمولا"),
    ],
)
def test_fold_makes_variants_equal(one, other):
    assert get_language("fa").fold(one) == get_language("fa").fold(other)


@pytest.mark.parametrize(
    ("code", "one", "other"),
    [
        ("en", "The cells", "a cell"),
        ("es", "las células", "una célula"),
        ("pl", "w komórkach", "ta komórka"),
        ("eu", "zelulak dira", "zelula"),
        ("fa", "این سلول‌ها", "سلول"),
    ],
)
def test_content_stems_ignore_endings_and_stop_words(code, one, other):
    language = get_language(code)
    assert language.content_stems(one) == language.content_stems(other) != []


def test_codes_may_carry_a_region():
    assert get_language("ES_mx") is get_language("es")
    assert [code for code in LANGUAGES if get_language(code).rtl] == ["fa"]


def test_an_unsupported_language_still_works():
    french = get_language("fr")
    assert not french.supported
    assert french.section("flaws") == {}
    assert french.content_stems("Les cellules") == ["les", "cellules"]


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "The heart is a muscle that pumps blood and never rests."),
        ("es", "El corazón bombea la sangre y los pulmones la oxigenan."),
        ("eu", "Bihotzak odola ponpatzen du eta ez da inoiz gelditzen."),
        ("pl", "Serce jest mięśniem, który pompuje krew."),
        ("fa", "قلب ماهیچه‌ای است که خون را پمپ می‌کند."),
    ],
)
def test_clear_cases_need_no_statistical_model(code, text, monkeypatch):
    monkeypatch.setattr(detection, "_identifier", None)
    assert detect_language(text) == code


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("fr", "Il y a dans le cœur un muscle qui pompe le sang vers les poumons."),
        ("pt", "O coração é um músculo que bombeia o sangue para os pulmões."),
        ("cs", "Srdce je sval, který pumpuje krev do celého těla."),
        ("ar", "القلب عضلة تضخ الدم إلى جميع أنحاء الجسم."),
        ("es", "Introducción a la química orgánica"),
        ("", "12 + 3"),
    ],
)
def test_other_cases(code, text):
    assert detect_language(text) == code
