import random
import re

import pytest

from mcq_studio.distractors import Target, choose_distractors
from mcq_studio.distractors.numbers import changed_numbers, number_value


@pytest.mark.parametrize(
    ("key", "shape"),
    [
        ("1,500 km", r"(\d,)?\d{3} km"),
        ("37,5 °C", r"\d+,\d °C"),
        ("۲۰٫۹۵ درصد", r"[۰-۹]+٫[۰-۹]{2} درصد"),
        ("14 July 1789", r"14 July 1[78]\d\d"),
        ("48–72 hours", r"\d+–\d+ hours"),
    ],
)
def test_wrong_numbers_are_written_like_the_right_one(key, shape):
    changed = changed_numbers(key)
    assert len(set(changed)) >= 3 and key not in changed
    assert all(re.fullmatch(shape, text) for text in changed)


@pytest.mark.parametrize(("key", "ceiling"), [("85%", 100), ("60 percent", 100), ("109.5°", 180)])
def test_shares_and_angles_stay_possible(key, ceiling):
    assert all(0 < number_value(text) < ceiling for text in changed_numbers(key))


def test_the_size_of_the_key_does_not_give_it_away():
    chance = random.Random(0)
    ranks = []
    for value in (chance.randint(40, 900) for _ in range(200)):
        ranks.append(sum(number_value(text) < value for text in changed_numbers(f"{value} kg")[:3]))
    assert all(ranks.count(rank) > 25 for rank in range(4))


def test_a_member_of_a_family_gets_the_others():
    found = choose_distractors(Target("¿Qué partícula tiene carga negativa?", "electrón", "es"))
    assert {"protón", "neutrón"} <= set(found[:4])


def test_the_stem_tells_a_province_from_the_city_of_its_name():
    as_province = choose_distractors(Target("خلخال در کدام استان است؟", "اردبیل", "fa"))
    as_city = choose_distractors(Target("او در کدام شهر زاده شد؟", "اردبیل", "fa"))
    assert "گیلان" in as_province and "تبریز" not in as_province
    assert "تبریز" in as_city and "گیلان" not in as_city
