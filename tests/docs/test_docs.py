import re

from tests.docs.reference import PAGE, command_tree, page

ROOT = PAGE.parents[1]
PAGES = [ROOT / "README.md", *PAGE.parent.glob("*.md")]


async def test_the_command_reference_is_up_to_date():
    wanted = page(await command_tree())
    assert PAGE.read_text(encoding="utf-8") == wanted, "run: python -m tests.docs.reference"


async def test_commands_fit_discords_limits():
    """SimCord checks none of these, and discord.py cuts a long description short."""

    def size(node):
        parts = [*node.get("options", ()), *node.get("choices", ())]
        description = node.get("description", "")
        assert len(parts) <= 25 and len(description) <= 100, node["name"]
        assert not description.endswith("…"), node["name"]
        return len(node["name"] + description + str(node.get("value", ""))) + sum(map(size, parts))

    tree = await command_tree()
    assert len(tree.get_commands()) <= 100
    assert max(size(command.to_dict(tree)) for command in tree.get_commands()) <= 8000


async def test_the_manual_names_only_commands_that_exist():
    known = {command.qualified_name for command in (await command_tree()).walk_commands()}
    groups = {name.split()[0] for name in known if " " in name}
    for path in PAGES:
        for first, second in re.findall(r"`/([a-z]+)(?: ([a-z]+))?[ `]", path.read_text("utf-8")):
            name = f"{first} {second}".strip() if first in groups else first
            assert name in known, path.name


def test_links_lead_somewhere():
    for path in PAGES:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", path.read_text("utf-8")):
            assert (path.parent / target).exists(), f"{path.name}: {target}"


def test_the_source_files_that_the_manual_names_exist():
    for path in PAGES:
        for name in re.findall(r"`((?:bot|cogs|tests)/[\w/.]+)`", path.read_text("utf-8")):
            assert (ROOT / name).exists(), f"{path.name}: {name}"
