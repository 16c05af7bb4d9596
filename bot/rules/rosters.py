"""Who is on which named team, and who was."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from bot.rules.game import Moment


class Membership(NamedTuple):
    """One spell of a member on a team. Until `joined_at` is set, it is only an invitation."""

    id: int
    player_id: int  # the team
    user_id: int
    name: str  # as it was at first, and so as the log has it
    seen_name: str  # as it was last seen in Discord
    is_captain: bool = False
    # Each time comes with the last match number by then, which orders things within a second.
    joined_at: int | None = None
    joined_after: int = 0
    left_at: int | None = None
    left_after: int = 0
    is_name_hidden: bool = False  # on the web site

    @property
    def is_invitation(self) -> bool:
        return self.joined_at is None

    @property
    def is_current(self) -> bool:
        return self.joined_at is not None and self.left_at is None

    def covers(self, moment: Moment) -> bool:
        if self.joined_at is None or moment <= (self.joined_at, self.joined_after):
            return False
        return self.left_at is None or moment <= (self.left_at, self.left_after)


class Rosters:
    """A league's memberships, by team and by member. A league of players has none."""

    def __init__(self, memberships: Iterable[Membership] = ()) -> None:
        self.current: dict[int, Membership] = {}  # by account
        self._by_team: dict[int, list[Membership]] = defaultdict(list)
        self._by_user: dict[int, list[Membership]] = defaultdict(list)
        for each in sorted(memberships, key=lambda each: (each.joined_at or 0, each.id)):
            self._by_team[each.player_id].append(each)
            self._by_user[each.user_id].append(each)
            if each.is_current:
                self.current[each.user_id] = each

    def of_team(self, team: int) -> list[Membership]:
        """A team's memberships, oldest first: present, past and invited."""
        return self._by_team.get(team, [])

    def of_user(self, user_id: int) -> list[Membership]:
        return self._by_user.get(user_id, [])

    def is_name_hidden(self, user_id: int) -> bool:
        return any(each.is_name_hidden for each in self.of_user(user_id))

    def members(self, team: int) -> list[Membership]:
        return [each for each in self.of_team(team) if each.is_current]

    def invited(self, team: int) -> list[Membership]:
        # Merging two teams can leave a member with an invitation to their own.
        on_it = {each.user_id for each in self.members(team)}
        return [m for m in self.of_team(team) if m.is_invitation and m.user_id not in on_it]

    def captain(self, team: int) -> Membership | None:
        """If the one who was named has left, it is the member of longest standing."""
        return max(self.members(team), key=lambda each: each.is_captain, default=None)

    def is_captain(self, user_id: int, team: int) -> bool:
        captain = self.captain(team)
        return captain is not None and captain.user_id == user_id

    def team_at(self, user_id: int, moment: Moment) -> int | None:
        spells = reversed(self.of_user(user_id))
        return next((each.player_id for each in spells if each.covers(moment)), None)

    def size_at(self, team: int, moment: Moment) -> int:
        return sum(each.covers(moment) for each in self.of_team(team))
