import pytest

from mcq_studio.errors import StudioError
from mcq_studio.templates import Prompts


@pytest.fixture
def prompts(tmp_path):
    return Prompts(tmp_path / "prompts")


def test_an_override_is_used_recorded_and_reset(prompts):
    original = prompts.label("judge-stem")
    prompts.override("judge-stem", "{% block text %}Clear? {{ stem }}{% endblock %}")
    assert prompts.render("judge-stem", stem="Why?").text == "Clear? Why?"
    assert prompts.label("judge-stem") != original
    prompts.reset("judge-stem")
    assert prompts.label("judge-stem") == original


def test_course_text_is_not_a_template(prompts):
    assert "{{ 7 * 7 }} {% raw %}" in prompts.render("judge-stem", stem="{{ 7 * 7 }} {% raw %}").text


@pytest.mark.parametrize(
    "expression", ["stem.__class__.__mro__", "cycler.__init__.__globals__", "range(10 ** 9) | list"]
)
def test_a_prompt_cannot_leave_the_sandbox(prompts, expression):
    prompts.override("judge-stem", f"{{% block text %}}{{{{ {expression} }}}}{{% endblock %}}")
    with pytest.raises(StudioError, match="judge-stem"):
        prompts.render("judge-stem", stem="Why?")


def test_the_part_kept_on_disk_sees_nothing_of_the_course(prompts):
    prompts.override("judge-stem", "{% block shared %}{{ stem }}{% endblock %}{% block text %}{% endblock %}")
    with pytest.raises(StudioError, match="undefined"):
        prompts.render("judge-stem", stem="An exam question")


@pytest.mark.parametrize(
    ("name", "text"), [("judge-stem", "{% block text %}"), ("judge-stem", "no block"), ("../bank", "")]
)
def test_a_broken_override_is_not_stored(prompts, tmp_path, name, text):
    with pytest.raises(StudioError):
        prompts.override(name, text)
    assert not list(tmp_path.rglob("*.jinja"))
