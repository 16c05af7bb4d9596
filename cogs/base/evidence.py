"""The note and proof options."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

import aiohttp
import discord
from discord import app_commands

from bot.league.base.context import LeagueContext, NeedsConsent
from bot.league.results import evidence
from bot.league.results.evidence import LARGEST_PROOF_MB, LONGEST_NOTE, Evidence
from bot.rules.errors import Refusal

NoteText = app_commands.Range[str, 1, LONGEST_NOTE]
Note = Annotated[NoteText | None, "A deck, a map, a character or a link"]
Proof = Annotated[discord.Attachment | None, f"A screenshot or photo, up to {LARGEST_PROOF_MB} MB"]

UNREACHABLE = discord.HTTPException, aiohttp.ClientError, OSError


@asynccontextmanager
async def read_evidence(
    context: LeagueContext, note: str | None, proof: discord.Attachment | None
) -> AsyncIterator[Evidence]:
    """Keeps the image, unless the command is refused."""
    if proof:
        await keep(context, proof)
    try:
        yield Evidence((note or "").strip() or None, proof.id if proof else None)
    except Refusal as refusal:
        if proof and not isinstance(refusal, NeedsConsent):
            await evidence.drop_unused_proof(context, proof.id)
        raise


async def keep(context: LeagueContext, proof: discord.Attachment) -> None:
    """A command that is run again after a question finds its image kept."""
    evidence.check_size(proof.size)
    if not await evidence.has_proof(context, proof.id):
        await evidence.keep_proof(context, proof.id, await download(proof))


async def download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except UNREACHABLE as error:
        raise Refusal("Discord didn't hand over the file. Attach it again.") from error
