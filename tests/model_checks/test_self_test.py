from mcq_studio.quality.self_test import example_questions, run_self_test
from mcq_studio.quality.tested_model import TestedModel
from scripted import PROMPTS, ScriptedEngine, picking


def knowing(*kinds):
    keys = {question.stem: question.keys[0] for kind in kinds for question in example_questions("en", kind)}
    return lambda option, prompt: any(stem in prompt and option == key for stem, key in keys.items())


def abilities_of(weigh):
    return run_self_test(ScriptedEngine(weigh=weigh), PROMPTS, "en")


def test_a_model_that_always_says_a_gets_no_check():
    abilities = abilities_of(lambda prompt, text: 1.0 if text == " A" else 0.01)
    assert not abilities.reads
    assert abilities.checks == ()


def test_a_model_that_reads_but_does_not_reason_gets_the_small_checks():
    abilities = abilities_of(picking(knowing("reading")))
    assert (abilities.method, abilities.reads, abilities.reasons) == ("letter", True, False)
    assert abilities.checks == ("unsupported-key", "guessable")


def test_a_model_that_cannot_use_letters_answers_by_likelihood():
    knows = knowing("reading")
    abilities = abilities_of(lambda prompt, text: 1.0 if knows(text.strip(), prompt.text) else 1e-4)
    assert (abilities.method, abilities.checks) == ("likelihood", ("unsupported-key",))


def test_a_capable_model_gets_only_the_judgements_that_it_passes():
    abilities = abilities_of(picking(knowing("reading", "reasoning")))  # It calls nothing unclear or absurd.
    assert abilities.reasons
    assert abilities.judgements == ("several-keys",)


def test_a_result_is_remembered_for_each_language(tmp_path):
    first = TestedModel("m", ScriptedEngine(weigh=picking(knowing("reading"))), PROMPTS, tmp_path)
    later = TestedModel("m", ScriptedEngine(), PROMPTS, tmp_path)
    assert first.abilities("en") == later.abilities("en-GB")
    assert not later.engine.scorings
    assert not later.abilities("eu").reads
    assert not later.abilities("en", again=True).reads
