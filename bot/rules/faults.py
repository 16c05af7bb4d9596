"""What is wrong with a value in a file, in plain words rather than the validator's."""

from pydantic_core import ErrorDetails

# By pydantic's name for the fault. The fields are those of its context.
_WORDS = {
    "extra_forbidden": "there is no such setting",
    "missing": "this setting is missing",
    "union_tag_not_found": "this setting is missing",
    "union_tag_invalid": "must be one of {expected_tags}",
    "literal_error": "must be {expected}",
    "enum": "must be {expected}",
    "greater_than": "must be more than {gt}",
    "greater_than_equal": "must be at least {ge}",
    "less_than": "must be less than {lt}",
    "less_than_equal": "must be at most {le}",
    "too_short": "must list at least {min_length}",
    "too_long": "can list at most {max_length}",
    "string_too_short": "can't be empty",
    "string_too_long": "can have at most {max_length} characters",
    "string_pattern_mismatch": "must be short, and have only a-z, 0-9, - and _",
    "decimal_max_places": "can have at most {decimal_places} decimals",
}
# By the first word of that name, for a value of the wrong kind.
_KINDS = {
    kind: words
    for kinds, words in {
        "int": "a whole number",
        "float decimal finite": "a number",
        "bool": "true or false",
        "string": "text in quotes",
        "tuple list set frozen": "a list in square brackets",
        "dict model mapping": "a group of settings, not a single value or a list",
    }.items()
    for kind in kinds.split()
}


def describe_fault(fault: ErrorDetails) -> str:
    """Such as "must be at least 1"."""
    name, context = fault["type"], fault.get("ctx", {})
    if name == "value_error":  # in our own words already
        return str(context["error"])
    if name in _WORDS:
        return _WORDS[name].format_map({key: _as_typed(context[key]) for key in context})
    kind = _KINDS.get(name.partition("_")[0])
    return f"must be {kind}" if kind else "this value can't be used here"


def _as_typed(value: object) -> str:
    if isinstance(value, float):
        return f"{value:f}".rstrip("0").rstrip(".")
    return str(value).replace("'", '"')
