"""The note and the image that can come with a result or a dispute."""

from typing import NamedTuple

from bot.league.base.change import Change
from bot.league.base.context import LeagueContext
from bot.rules.errors import Refusal
from bot.store import proofs, results
from bot.store.proofs import Proof
from bot.store.results import Result

LONGEST_NOTE = 300
LARGEST_PROOF_MB = 8


class Evidence(NamedTuple):
    note: str | None = None
    proof_id: int | None = None

    @property
    def given(self) -> dict[str, object]:
        return {key: value for key, value in self._asdict().items() if value}


NO_EVIDENCE = Evidence()


def check_size(size: int) -> None:
    if size > LARGEST_PROOF_MB * 2**20:
        raise Refusal(f"The proof is larger than {LARGEST_PROOF_MB} MB. Attach a smaller image.")


async def has_proof(context: LeagueContext, proof_id: int) -> bool:
    async with context.store.read() as db:
        return await proofs.exists(db, proof_id)


async def keep_proof(context: LeagueContext, proof_id: int, data: bytes) -> None:
    """Stores an image ahead of its result, so that it outlasts any question."""
    check_size(len(data))
    proof = Proof(proof_id, _kind_of(data), data)
    async with context.store.write() as db:
        await proofs.add(db, context.league.id, context.actor.user_id, context.now(), proof)


async def drop_unused_proof(context: LeagueContext, proof_id: int) -> None:
    async with context.store.write() as db:
        await proofs.drop_unattached(db, proof_id)


async def attach(change: Change, result: Result, evidence: Evidence) -> Result:
    """Gives a result a note or an image, in place of any that it had. The note "none" clears it."""
    if not evidence.given:
        return result
    await attach_proof(change, result, evidence)
    note = None if (evidence.note or "").lower() == "none" else evidence.note or result.note
    result = result._replace(note=note, proof_id=evidence.proof_id or result.proof_id)
    await results.update(change.db, result, note=result.note, proof_id=result.proof_id)
    await change.send("card", result.game.id)
    return result


async def attach_proof(change: Change, result: Result, evidence: Evidence) -> None:
    if evidence.proof_id:
        await proofs.attach(change.db, evidence.proof_id, change.league_id, result.game.id)


def _kind_of(data: bytes) -> str:
    """Goes by the first bytes, as a name can be anything. The image is never decoded."""
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return "png"
    if data.startswith(b"\xff\xd8\xff"):
        return "jpg"
    if data.startswith((b"GIF87a", b"GIF89a")):
        return "gif"
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return "webp"
    raise Refusal("The proof must be a PNG, JPEG, GIF or WebP image. Put a link in the note.")
