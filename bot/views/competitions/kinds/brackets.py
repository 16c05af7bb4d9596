"""The pictures of a stage that is drawn as one bracket or two."""

from bot.rules.competitions.layout import Tree
from bot.views.competitions.drawing import Drawing, Picture, relevance_of
from bot.views.pictures.bracket import Round, bracket_pages, draw_bracket


def bracket_pictures(drawing: Drawing, trees: list[Tree]) -> list[Picture]:
    """The page with the asker's latest tie is shown first, or else the one with most to play."""
    fixtures = drawing.stage.fixtures
    ties = {fixture.id: drawing.tie(fixture) for fixture in fixtures}
    own = next((ties[f.id] for f in reversed(fixtures) if drawing.asker in f.seats), None)
    pictures = []
    for tree in trees:
        rounds = [
            Round(column.name, tuple(ties[slot.id] if slot else None for slot in column.slots))
            for column in tree.columns
        ]
        pages = bracket_pages(rounds, [(each.round_name, ties[each.id]) for each in tree.extras])
        headed = drawing._replace(subtitle=tree.name or drawing.subtitle)
        for page in pages:
            is_own, (_, waiting) = any(tie is own for tie in page.ties), relevance_of(page.ties)
            relevance = is_own, waiting, page is pages[-1]
            pictures.append(headed.picture(relevance, draw_bracket, page)._replace(part=tree.name))
    return pictures
