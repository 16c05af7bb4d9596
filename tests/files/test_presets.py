import pytest

from bot.files.presets import preset_text, rules_text
from bot.rules.errors import Refusal


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_rules_file_reads_however_it_was_saved(encoding, line_end):
    text = preset_text("circuit")
    assert rules_text(text.replace("\n", line_end).encode(encoding)) == text


def test_a_picture_is_no_rules_file():
    with pytest.raises(Refusal, match="not text"):
        rules_text(b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x00\x01\x00\x00\x00\x01\x08\x02")


def test_rules_copied_from_a_chat_are_read():
    copied = "```toml\n" + preset_text("elo").replace(" = ", "\xa0=\xa0") + "```\n"
    assert rules_text(copied.encode()) == "\n" + preset_text("elo")
