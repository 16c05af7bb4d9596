"""The Share button."""

import discord

from tests.server import labels, words


async def test_every_lookup_can_be_shared_after_a_restart_and_speaks_to_nobody(server):
    await server.create("circuit")
    await server.play(server.ann, server.bo)
    await server.run(server.boss, "competition open", name="Cup", format="knockout")
    await server.run(server.boss, "competition start", seeds="Ann, Bo")
    commands = [
        "table",
        "rating",
        "history",
        "rules",
        "help",
        "fixtures",
        "seeds",
        "titles",
        "points",
    ]
    pages = [await server.run(server.ann, command) for command in commands]
    pages.append(await server.run(server.ann, "versus", opponent=server.cy.mention))
    pages.append(await server.press(server.ann, await server.run(server.ann, "table"), "Text"))
    assert "You are" in words(pages[0]) and "Your next games" in words(pages[5])
    await server.restart()

    for count, page in enumerate(pages, 1):
        title, has_picture = page.embeds[0].title, bool(page.attachments)
        await server.press(server.ann, page, "Share")
        posts = server.posts("Shared by **Ann**")
        post = posts[-1]
        assert len(posts) == count and not server.pinged(post)
        assert post.embeds[0].title == title and bool(post.attachments) == has_picture
        assert not any(own in words(post) for own in ("You are", "Your next", "◀ you"))
        assert labels(post) == ["Open"]
    assert "You are **#2**" in words(await server.press(server.bo, post, "Open"))


async def test_sharing_needs_both_the_asker_and_the_bot_to_be_able_to_post(server):
    await server.create()
    silenced = {server.ann: discord.PermissionOverwrite(send_messages=False)}
    read_only = server.guild.create_text_channel("news", overwrites=silenced)
    for channel, cause in [
        (read_only, "You can't post"),
        (server.channel_without("send_messages"), "I can't post"),
    ]:
        page = await server.run(server.ann, "rules", where=channel)
        assert cause in await server.press_refused(server.ann, page, "Share")
        assert not server.posts(where=channel)
