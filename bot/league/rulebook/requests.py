"""What an organizer asks of /league rules, and the rules file that it gives."""

import re
from dataclasses import dataclass, field
from typing import Any

from bot.files import rule_edits
from bot.files.rule_edits import SystemName, split_scores, with_scores, with_values
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.rulebook import Rulebook, parse_rules


@dataclass(frozen=True)
class NewRules:
    """As the organizer gave them. All the rest is set on top of the file."""

    file: str | None = None
    values: dict[str, Any] = field(default_factory=dict)  # by key, like "rating.k"
    scores: str | None = None
    add_scores: str | None = None
    system: SystemName | None = None
    scoring: str | None = None
    roster: str | None = None


def edited(toml: str, request: NewRules) -> str:
    """Only the outcome is checked: one option can need another, as doubles need a system."""
    toml = toml if request.file is None else request.file
    rules = parse_rules(toml)
    if request.file is not None:
        limits.check_sizes(rules, "The rules can't be used", limits.LONGEST_RULES_LIST)
    if request.system not in (None, rules.rating.system):
        toml = rule_edits.with_system(toml, request.system)
    _require_settings(rules, request)
    if values := request.values | _implied_values(rules, request):
        toml = with_values(toml, values)
    if request.scoring:
        toml = rule_edits.with_scoring(toml, request.scoring)
    if request.scores or request.add_scores:
        toml = with_scores(toml, _scores(rules, request))
    if len(toml) > limits.LONGEST_RULES:
        raise Refusal(f"The rules would be longer than {limits.LONGEST_RULES:,} characters.")
    _require_use(parse_rules(toml), request)
    return toml


def _scores(rules: Rulebook, request: NewRules) -> list[str]:
    scores = list(rules.results.scores)
    if request.scores:
        scores = [] if request.scores.strip().lower() == "any" else split_scores(request.scores)
    return scores + (split_scores(request.add_scores) if request.add_scores else [])


def _implied_values(rules: Rulebook, request: NewRules) -> dict[str, int]:
    values = _roster_sizes(rules, request.roster) if request.roster else {}
    sides = request.values.get("results.sides", rules.results.sides)
    if rules.scoring and rules.scoring.min_sides > sides >= 2:  # or no game would score
        values["scoring.min_sides"] = sides
    return values


def _roster_sizes(rules: Rulebook, typed: str) -> dict[str, int]:
    """Reads "3-5". One number is the most."""
    if not rules.has_teams:
        raise Refusal(
            "roster: only a league of named teams has rosters. For doubles or pickup teams, give "
            "side_size. For named teams, use /league create with the teams preset."
        )
    found = re.fullmatch(r"(?:([0-9]+)\s*(?:-|–|to)\s*)?([0-9]+)", typed.strip())
    if not found:
        raise Refusal("roster: give the least and the most members of a team, like 3-5.")
    most = int(found[2])
    return {"roster.least": int(found[1] or min(rules.roster.least, most)), "roster.most": most}


def _require_settings(rules: Rulebook, request: NewRules) -> None:
    """Refuses a value for a system or a section that the league doesn't have."""
    values = request.values
    system = rule_edits.usual_settings(request.system) if request.system else rules.rating
    for key in "k", "sigma":
        if f"rating.{key}" in values and not hasattr(system, key):
            raise Refusal(
                f'rating.{key}: the "{system.system}" rating system has no such setting. '
                "/league rules with no options gives the file, which has those it does."
            )
    has_boosters = rules.boosters or "boosters.losses_per_pack" in values
    if "boosters.fee_covers_packs" in values and not has_boosters:
        raise Refusal(
            "boosters.fee_covers_packs: this league has no boosters. "
            "Give losses_per_pack as well, to switch them on."
        )
    if "scoring.best_of" in values and not (rules.scoring or request.scoring):
        raise Refusal(
            "scoring.best_of: this league has no points table. "
            "Give scoring as well, such as 3-1-0, to switch it on."
        )


def _require_use(rules: Rulebook, request: NewRules) -> None:
    """Refuses an option that would not do what it seems to, in games of two sides."""
    if rules.results.sides > 2:
        return
    if request.values.get("results.winner_only"):
        raise Refusal(
            "winner_only: a game in this league has only 2 sides. Give sides as well, such as 4."
        )
    if request.scoring and rules.scoring and len(rules.scoring.places) not in (0, 2):
        raise Refusal(
            "scoring: that pays by place, and a game in this league has only 2 sides. For a win, "
            "a draw and a loss, write it like 3-1-0. For races, give sides as well."
        )
