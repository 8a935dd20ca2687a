import pytest

from mcq_studio.languages.polish_nouns import inflect_phrase

pytest.importorskip("morfeusz2")


@pytest.mark.parametrize(
    ("text", "case", "number", "inflected"),
    [
        ("pamięć robocza", "inst", "", "pamięcią roboczą"),
        ("krótka ocena kursu", "loc", "pl", "krótkich ocenach kursu"),
        ("kora mózgowa i móżdżek", "gen", "", "kory mózgowej i móżdżka"),
        ("Zygmunt Freud", "gen", "", "Zygmunta Freuda"),
        ("e-faktura", "acc", "", "e-fakturę"),
        ("opinia lekarza lub technika", "acc", "", "opinię lekarza lub technika"),
        ("osoba odpowiedzialna za sprzęt biurowy", "gen", "", "osoby odpowiedzialnej za sprzęt biurowy"),
        ("qwxz", "gen", "", None),
        ("bardzo szybko", "gen", "", None),
        ("", "gen", "", None),
    ],
)
def test_only_the_heads_change(text, case, number, inflected):
    assert inflect_phrase(text, case, number) == inflected


def test_a_phrase_goes_back_to_the_nominative():
    assert inflect_phrase("pamięcią roboczą", "nom", from_case="inst") == "pamięć robocza"
