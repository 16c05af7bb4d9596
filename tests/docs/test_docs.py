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


def examples(path):
    """The commands that a page shows, in code spans or on lines of their own."""
    found = re.findall(r"`/([a-z][^`\n]*)`|^ */([a-z].*)", path.read_text("utf-8"), re.MULTILINE)
    return [span or line for span, line in found]


async def test_the_manual_names_only_commands_and_options_that_exist():
    known = {each.qualified_name: each for each in (await command_tree()).walk_commands()}
    for path in PAGES:
        for example in examples(path):
            words = example.split()
            if "/" in words[0]:  # a folder
                continue
            command = known.get(" ".join(words[:2])) or known.get(words[0])
            assert command, f"{path.name}: /{example}"
            assert len(words) == 1 or hasattr(command, "parameters"), f"{path.name}: /{example}"
            options = {each.display_name for each in getattr(command, "parameters", ())}
            assert set(re.findall(r" ([a-z_]+):", example)) <= options, f"{path.name}: /{example}"


def anchors(path):
    headings = re.findall(r"^#+ (.+)", path.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_links_lead_somewhere():
    for path in PAGES:
        for link in re.findall(r"\]\((?!https?:)([^)]+)", path.read_text("utf-8")):
            name, _, anchor = link.partition("#")
            target = path.parent / name if name else path
            assert target.exists(), f"{path.name}: {link}"
            assert not anchor or anchor in anchors(target), f"{path.name}: {link}"


def test_the_source_files_that_the_manual_names_exist():
    for path in PAGES:
        for name in re.findall(r"`((?:bot|cogs|tests)/[\w/.]+)`", path.read_text("utf-8")):
            assert (ROOT / name).exists(), f"{path.name}: {name}"
