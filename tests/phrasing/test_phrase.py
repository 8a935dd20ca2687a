import random
import string

import pytest

from benchmarks.phrasing import labelled, rouge_l
from mcq_studio.errors import StudioError
from mcq_studio.languages import LANGUAGES, polish_forms
from mcq_studio.phrasing import KINDS, phrase

needs_morfeusz = pytest.mark.skipif(not polish_forms.available(), reason="morfeusz2 is not installed")


@pytest.fixture
def without_morfeusz(monkeypatch):
    monkeypatch.setattr(polish_forms, "available", lambda: False)


@needs_morfeusz
def test_the_tuning_labels_get_their_expected_questions():
    rows = labelled("tuning")
    assert [phrase(row["keywords"], row["kind"], "pl") for row in rows] == [row["expected"] for row in rows]


@needs_morfeusz
@pytest.mark.parametrize(
    ("kind", "label", "question"),
    [
        ("text", "Krótka ocena kursu/warsztatu", "Podaj proszę krótką ocenę kursu lub warsztatu."),
        ("text", "Liczba godzin", "Ile wynosi liczba godzin?"),
        ("text", "Kwota słownie", "Podaj proszę kwotę słownie."),
        ("text", "Kary", "Podaj proszę kary."),
        ("text", "Planowany deadline", "Podaj proszę planowany deadline."),
        ("text", "Marka/model/typ", "Podaj proszę markę, model lub typ."),
        ("text", "Prędkość km/h", "Podaj proszę prędkość km/h."),
        (
            "text",
            "Strona https://uczelnia.example/aa/bb",
            "Podaj proszę stronę https://uczelnia.example/aa/bb.",
        ),
        ("text", "3. NUMER NIP: *", "Podaj proszę numer NIP."),
        ("text", "2. osoba kontaktowa", "Podaj proszę 2. osobę kontaktową."),
        ("text", "Urząd Skarbowy", "Podaj proszę Urząd Skarbowy."),
        ("text", "Zgłoszono przez", "Podaj proszę: zgłoszono przez."),
        ("amount", "Cena i koszt dostawy", "Ile wynoszą cena i koszt dostawy?"),
        ("amount", "Liczba godz.", "Ile wynosi liczba godz.?"),
        ("choice", "Zatwierdzający IT", "Wybierz proszę zatwierdzającego IT z listy."),
        ("file", "Plik z umową", "Załącz proszę plik z umową."),
        ("yes-no", "Podpisana umowa", "Czy umowa została podpisana?"),
        ("yes-no", "Faktura już opłacona", "Czy faktura została już opłacona?"),
        ("yes-no", "Faktura nie opłacona", "Czy faktura nie została opłacona?"),
        ("yes-no", "Umowa lub aneks podpisany", "Czy umowa lub aneks został podpisany?"),
        ("yes-no", "VPN skonfigurowany", "Czy VPN został skonfigurowany?"),
        ("yes-no", "Zleć naprawę", "Czy zlecić naprawę?"),
        ("yes-no", "Zakup z budżetu działu", "Czy zakup jest z budżetu działu?"),
        ("yes-no", "Oświadczam, że znam regulamin", "Czy oświadczasz, że znasz regulamin?"),
    ],
)
def test_polish_grammar(kind, label, question):
    assert phrase(label, kind, "pl") == question


@pytest.mark.parametrize(
    ("kind", "label", "question"),
    [
        ("choice", "Grupa ćwiczeniowa", "Wybierz proszę z listy: grupa ćwiczeniowa."),
        ("amount", "Liczba godzin", "Ile wynosi liczba godzin?"),
        ("yes-no", "Praca oceniona", "Praca oceniona – tak czy nie?"),
        ("yes-no", "Oddano sprawozdanie", "Czy oddano sprawozdanie?"),
        ("yes-no", "Czy masz kartę", "Czy masz kartę?"),
    ],
)
def test_without_morfeusz_polish_needs_no_inflection(without_morfeusz, kind, label, question):
    assert phrase(label, kind, "pl") == question


@pytest.mark.parametrize(
    ("language", "kind", "label", "question"),
    [
        ("en", "text", "Student ID Number:", "Please provide the student ID number."),
        ("en", "text", "Home\u00a0town\x00", "Please provide the home town."),
        ("en", "text", "Your address", "Please provide your address."),
        ("en", "text", "why are you leaving", "Why are you leaving?"),
        ("en", "amount", "Travel costs", "What are the travel costs?"),
        ("en", "amount", "Number of hours", "What is the number of hours?"),
        ("en-GB", "choice", "Lab group/section", "Please choose the lab group or section from the list."),
        ("en", "yes-no", "Report submitted", "Has the report been submitted?"),
        ("en", "yes-no", "I have read the rules", "Have you read the rules?"),
        ("en", "yes-no", "Not required", "Not required: yes or no?"),
        ("es", "date", "Fecha de examen", "Indique, por favor, la fecha de examen."),
        ("es", "text", "Observaciones", "Indique, por favor: observaciones."),
        ("es", "yes-no", "¿acepta las condiciones?", "¿Acepta las condiciones?"),
        ("eu", "text", "Ikastaroaren izena", "Mesedez, adierazi ikastaroaren izena."),
        ("eu", "amount", "Gastuak", "Zenbat dira gastuak?"),
        ("fa", "text", "نام دوره/کارگاه", "لطفاً نام دوره یا کارگاه را وارد کنید."),
        ("fa", "yes-no", "گزارش تحویل شده", "آیا گزارش تحویل شده است؟"),
    ],
)
def test_other_languages(language, kind, label, question):
    assert phrase(label, kind, language) == question


@pytest.mark.parametrize("name", ["YES/NO", " yes_no ", "YesNo", "boolean", "Tak / Nie", "sí/no", "بله/خير"])
def test_a_kind_is_known_by_its_other_names(name):
    assert phrase("Fee paid", name, "en") == "Has the fee been paid?"


@pytest.mark.parametrize(
    ("label", "kind", "language", "cause"),
    [
        (" :* ", "text", "en", "label is empty"),
        ("word " * 300, "text", "en", "longer than"),
        ("Name", "colour", "en", 'Unknown kind "colour"'),
        ("Name", "", "en", "kind is empty"),
        ("Name", "text", "de", 'language "de"'),
    ],
)
def test_bad_input_names_its_cause(label, kind, language, cause):
    with pytest.raises(StudioError, match=cause):
        phrase(label, kind, language)


@pytest.mark.parametrize("language", LANGUAGES)
def test_any_label_becomes_one_sentence_that_keeps_its_own_word(language):
    words = " ".join(row["keywords"] for row in labelled("tuning")).split()
    pieces = [*words, *string.punctuation, "{label}", "czy", "nie", "i", "„", "\n", "نام", "🙂"]
    chance = random.Random(1)
    for _ in range(300):
        label = [*chance.choices(pieces, k=chance.randrange(5)), "Q7x"]
        chance.shuffle(label)
        question = phrase(" ".join(label), chance.choice(KINDS), language)
        assert "Q7x" in question and "\n" not in question and question[-1] in ".?؟"


def test_rouge_l_counts_words_in_order():
    assert rouge_l("Podaj proszę nazwa firmy.", "Podaj proszę nazwę firmy.") == 0.75
