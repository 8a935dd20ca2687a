import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from mcq_studio.cli import app, main
from mcq_studio.documents import sample_courses
from mcq_studio.studio import Studio

ROOT = Path(__file__).parents[1]
(SAMPLE,) = (path for path in sample_courses() if path.stem == "the-restless-earth")
ASKED = [
    {"stem": "Which rock does oceanic crust mainly consist of?", "options": ["basalt"], "correct": 0},
    {"stem": "Which is a rock?", "options": ["slate", "slate", "All of the above"], "correct": 0},
]


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("asked.json").write_text(json.dumps(ASKED))

    def command(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["mcq-studio", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        printed = capsys.readouterr()
        assert ended.value.code == status, printed.err
        return printed

    return command


def written(name):
    return json.loads(Path(name).read_text("utf-8"))


@pytest.mark.parametrize("model", ["none", "tiny"])
def test_generate_writes_quoted_questions_and_leaves_the_bank_alone(run, home, model):
    run("generate", SAMPLE, "-n", 5, "-o", "exam.json", "--model", model)
    pages = {page["page"]: page["text"] for page in json.loads(run("read", SAMPLE, "--json").out)["pages"]}
    questions = written("exam.json")
    assert len({each["stem"] for each in questions}) == 5
    for each in questions:
        assert len(set(each["options"])) == 4
        assert each["source"]["quote"] in pages[each["source"]["page"]]
        assert "unreviewed" in each["tags"]
    assert not list(home.glob("*.sqlite*"))


def test_a_shortfall_is_explained(run):
    printed = run("generate", SAMPLE, "-n", 500, "-o", "exam.gift", "--model", "none")
    assert f"Wrote {len(Studio.read_questions('exam.gift').questions)} of 500" in printed.err


def test_a_file_that_ends_before_the_pages_is_named_and_the_rest_is_used(run):
    Path("short.txt").write_text("Copper conducts heat well.")
    printed = run(
        "generate", "short.txt", SAMPLE, "--pages", "2-4", "-n", 2, "-o", "a.json", "--model", "none"
    )
    assert "short.txt" in printed.err
    assert len(written("a.json")) == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.pdf", "-o", "a.gift"], "missing.pdf"),
        (["empty.txt", "-o", "a.gift"], "empty"),
        ([SAMPLE, "-o", "a.xyz"], ".xyz"),
        ([SAMPLE, "-o", "nowhere/a.gift"], "no such folder"),
        ([SAMPLE, "-o", "a.gift", "--pages", "90"], "no page 90"),
        ([SAMPLE, "-o", "a.gift", "--topic", "photosynthesis"], "photosynthesis"),
        ([SAMPLE, "-o", "a.gift", "--model", "empty.gguf"], "empty.gguf"),
    ],
)
def test_a_failure_is_one_line_and_overwrites_nothing(run, arguments, cause):
    for name, text in {"empty.txt": "", "empty.gguf": "", "a.gift": "last year's"}.items():
        Path(name).write_text(text)
    (line,) = run("generate", "--model", "none", *arguments, status=1).err.splitlines()
    assert cause in line
    assert Path("a.gift").read_text() == "last year's"


def test_wrong_usage_exits_with_two(run):
    assert "-n" in run("generate", SAMPLE, "-o", "a.gift", "-n", 0, status=2).err


def test_distract_gives_one_question_for_each(run):
    run("distract", "asked.json", "-o", "out.json", "--source", SAMPLE, "--model", "none")
    filled = written("out.json")
    assert [each["stem"] for each in filled] == [each["stem"] for each in ASKED]
    assert (len(filled[0]["options"]), filled[0]["options"][0]) == (4, "basalt")


def test_check_flags_and_says_what_it_could_not_check(run):
    printed = run("check", "asked.json", "-o", "out.json", "--source", SAMPLE, "--model", "none")
    first, second = written("out.json")
    assert "basalt" in first["source"]["quote"]
    assert {"duplicate-option", "all-of-the-above"} <= {flag["rule"] for flag in second["flags"]}
    assert "Not checked" in printed.err


def test_evaluate_reports_each_model(run):
    (result,) = json.loads(run("evaluate", "asked.json", "--model", "tiny", "--json").out)
    assert (result["model"], result["skipped"], result["overall"]["questions"]) == ("tiny", 1, 1)


def test_phrase_adds_a_column(run):
    Path("labels.csv").write_text("keywords;kind\nExam date;date\n")
    run("phrase", "labels.csv", "-o", "out.csv", "--language", "en")
    assert "Please provide the exam date." in Path("out.csv").read_text("utf-8-sig")


def test_the_bank_gives_back_what_it_was_given(run):
    run("bank", "add", "asked.json", "--course", "Rocks")
    run("bank", "export", "-o", "out.json", "--course", "Rocks")
    run("bank", "backup", "copy.sqlite")
    assert [each["options"] for each in written("out.json")] == [each["options"] for each in ASKED]
    assert Path("copy.sqlite").read_bytes().startswith(b"SQLite")


def test_models_get_prints_the_path_last(run):
    assert Path(run("models", "get", "tiny").out.splitlines()[-1]).is_file()
    assert re.search(r"^tiny .* installed", run("models", "list").out, re.M)


def test_convert_loads_neither_model_nor_screen(run):
    script = "import sys, mcq_studio.cli as cli; cli.app(standalone_mode=False); print(*sys.modules)"
    command = [sys.executable, "-c", script, "convert", "asked.json", "-o", "out.csv"]
    modules = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert "mcq_studio.formats" in modules
    assert not {"gradio", "llama_cpp", "sqlite_utils"}.intersection(modules)


def commands(group, path=()):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*path, name))
        else:
            yield " ".join((*path, name)), command


@pytest.mark.parametrize(("name", "command"), list(commands(get_command(app))), ids=str)
def test_every_command_and_option_is_documented(name, command):
    usage = re.search(
        rf"^mcq-studio {name}\b.*(\n {{4,}}.*)*", (ROOT / "docs/commands.md").read_text("utf-8"), re.M
    )
    assert usage
    for option in (each.opts for each in command.params if each.param_type_name == "option"):
        assert set(option) & set(re.findall(r"--?[a-z-]+", usage[0])), option
