"""A question as JSON data, whole. Fields at their default are left out, and unknown fields are ignored."""

import math
import re
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from mcq_studio.errors import StudioError
from mcq_studio.question import Option, Question

_TYPE_NAMES = {str: "text", int: "a whole number", float: "a number", bool: "true or false"}
_SURROGATE = re.compile("[\ud800-\udfff]")  # JSON can spell one, but no file can store it.


def question_to_dict(question: Question) -> dict[str, Any]:
    options, keys = question.options, question.key_indexes
    data: dict[str, Any] = {
        "stem": question.stem,
        "options": [option.text for option in options],
        "correct": keys[0] if len(keys) == 1 else list(keys),
    }
    if any(option.feedback for option in options):
        data["option_feedback"] = [option.feedback for option in options]
    if any(option.weight is not None for option in options):
        data["weights"] = [option.weight for option in options]
    data |= _changed_fields(question, without=("stem", "options"))
    data.setdefault("flags", [])
    return data


def question_from_dict(data: object) -> Question:
    """Check types only. A question with no key, or with equal options, is for the flaw rules to judge."""
    if not isinstance(data, dict):
        raise StudioError("A question must be an object with `stem`, `options` and `correct`.")
    question: Question = _build(Question, data, "", options=_options(data))
    return question


def _changed_fields(record: Any, without: tuple[str, ...] = ()) -> dict[str, Any]:
    record_type: Any = type(record)
    return {
        name: _plain(value)
        for name, _, default in _fields_of(record_type)
        if name not in without and (value := getattr(record, name)) != default
    }


def _plain(value: Any) -> Any:
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    return _changed_fields(value) if is_dataclass(value) else value


def _options(data: dict[str, Any]) -> tuple[Option, ...]:
    for name in ("options", "correct"):
        if name not in data:
            raise StudioError(f"The field `{name}` is missing.")
    texts = _typed(data["options"], tuple[str, ...], "options")
    keys = _keys(data["correct"], len(texts))
    feedback = _for_each_option(data, "option_feedback", str | None, len(texts))
    weights = _for_each_option(data, "weights", float | None, len(texts))
    return tuple(
        Option(text, index in keys, feedback[index] or "", weights[index]) for index, text in enumerate(texts)
    )


def _keys(correct: Any, count: int) -> set[int]:
    if correct is None:
        return set()
    keys = correct if isinstance(correct, list) else [correct]
    for key in keys:
        if isinstance(key, bool) or key not in range(count):  # 2.0, as pandas writes it, passes.
            raise StudioError(
                f"`correct` must be the index of an option, counted from 0, or a list of them; "
                f"{key!r:.40} names none of the {count} options."
            )
    return set(map(int, keys))


def _for_each_option(data: dict[str, Any], name: str, hint: Any, count: int) -> tuple[Any, ...]:
    if data.get(name) is None:
        return (None,) * count
    values: tuple[Any, ...] = _typed(data[name], tuple[hint, ...], name)
    if len(values) != count:
        raise StudioError(f"`{name}` must have one entry for each of the {count} options.")
    return values


@cache
def _fields_of(record_type: Any) -> list[tuple[str, Any, Any]]:
    hints = get_type_hints(record_type)
    return [(field.name, hints[field.name], field.default) for field in fields(record_type)]


def _build(record_type: Any, data: dict[str, Any], prefix: str, **values: Any) -> Any:
    for name, hint, default in _fields_of(record_type):
        if name in values:
            continue
        if data.get(name) is not None:
            values[name] = _typed(data[name], hint, prefix + name)
        elif default is MISSING:
            raise StudioError(f"The field `{prefix}{name}` is missing.")
    return record_type(**values)


def _typed(value: Any, hint: Any, name: str) -> Any:
    """`value` as the type that the dataclass declares for it."""
    if hint in _TYPE_NAMES:
        return _scalar(value, hint, name)
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is UnionType:
        (present,) = (argument for argument in arguments if argument is not NoneType)
        return None if value is None else _typed(value, present, name)
    if origin is Literal:
        if value not in arguments:
            raise StudioError(f"`{name}` must be one of: {', '.join(arguments)}.")
        return value
    if origin is tuple:
        if not isinstance(value, list):
            raise StudioError(f"`{name}` must be a list.")
        if ... not in arguments and len(value) != len(arguments):
            raise StudioError(f"`{name}` must be a list of {len(arguments)}.")
        return tuple(_typed(item, arguments[0], f"{name}[{index}]") for index, item in enumerate(value))
    if not isinstance(value, dict):
        raise StudioError(f"`{name}` must be an object.")
    return _build(hint, value, f"{name}.")


def _scalar(value: Any, hint: Any, name: str) -> Any:
    if hint is str and type(value) in (int, float):
        return str(value)  # People write "options": [1914, 1918] and "id": 7.
    if hint is float and type(value) is int and abs(value) < 2**53:
        return float(value)
    if hint is int and type(value) is float and value.is_integer():
        return int(value)  # Data-frame libraries write "page": 4.0.
    is_right_type = type(value) is hint
    if not is_right_type or (hint is float and not math.isfinite(value)):
        raise StudioError(f"`{name}` must be {_TYPE_NAMES[hint]}.")
    if hint is str and not value.isascii() and _SURROGATE.search(value):
        raise StudioError(f"`{name}` holds half of a character (a lone surrogate).")
    return value
