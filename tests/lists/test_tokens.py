"""Tokens come back as they were, and the programs that build tokens read what we write."""

import json
import re
from pathlib import Path

import pytest
from listing import written
from support import ct, shell

BUILDERS = Path(__file__).parent / "token-builders"


def srgb(*components, **more):
    return {"$value": {"colorSpace": "srgb", "components": list(components), **more}}


TOKENS = {
    "brand": {
        "$type": "color",
        "$description": "Ours",
        "moss": {**srgb(0.2, 0.4, 0), "$extensions": {"com.example": {"id": 7}}},
        "veil": {**srgb(0, 0, 0, alpha=0.24), "$description": "Over pictures"},
        "link": {"$value": "{brand.moss}"},
    },
    "night": {"$extends": "{brand}", "ink": {"$type": "color", **srgb(0, 0, 0.2)}},
    "gap": {"$type": "dimension", "$value": {"value": 4, "unit": "px"}},
}


def without_ours(node):
    if not isinstance(node, dict):
        return node
    members = {key: without_ours(value) for key, value in node.items() if key != "colortools"}
    return {key: value for key, value in members.items() if value != {}}


def test_the_file_is_kept_and_our_fields_go_under_extensions(tmp_path):
    (path := tmp_path / "brand.tokens.json").write_text(json.dumps(TOKENS))
    assert ct("estimate", path, "--suggest", 1, "-o", path).status == 0
    tokens = json.loads(path.read_text())
    assert json.dumps(without_ours(tokens)) == json.dumps(TOKENS)
    ours = tokens["brand"]["moss"]["$extensions"]["colortools"]
    record = ct("estimate", "--suggest", 1, stdin=json.dumps(TOKENS)).rows[0]
    assert ours["suggestions"] and ours.items() <= record.items() and "hex" not in ours
    assert tokens["brand"]["veil"] == TOKENS["brand"]["veil"]
    assert ct("score", path, "-o", path).status == 0
    assert "suggestions" not in path.read_text() and "concreteness" in path.read_text()
    assert ct("filter", path, "--allow", "all", "-o", path).status == 0
    assert json.loads(path.read_text()) == TOKENS


@pytest.mark.parametrize("more", [{}, {"type": "color"}, {"comment": "Walls"}])
def test_older_tokens_are_kept_too(more):
    tokens = {"color": {"sage": {"value": "#9caf88", **more}, "wall": {"value": "{color.sage}"}}}
    after = json.loads(ct("score", "--format", "tokens", stdin=json.dumps(tokens)).output)
    assert without_ours(after) == tokens != after


def test_tokens_are_not_written_over_where_some_or_their_comments_would_be_lost(tmp_path):
    path = tmp_path / "brand.tokens.json"
    for text, flags in [(json.dumps(TOKENS), ["--worst", 1]), ("// a\n" + json.dumps(TOKENS), [])]:
        path.write_text(text)
        assert ct("estimate", path, *flags, "-o", path).failed_with(2, "also an input")
        assert path.read_text() == text
    result = ct("estimate", path, "--worst", 1, "--format", "tokens")
    assert len(json.loads(result.output)) == 1 and "a new file" in result.errors


NAMES = ["Sea Green", "sea-green", "SeaGreen", "sea_green", "Sea Green 2", "a.b", "a/b", "A B"]
NAMES += ["★", "☆", "😀 q", "q", "桜色", "藍色", "Robin's", "Robin’s", "$x", "x", None, "{y}"]
FILES = [{"destination": "a.css", "format": "css/variables"}]
CONFIGS = {
    "style-dictionary build -c config.json": json.dumps(
        {"source": ["a.tokens.json"], "platforms": {"a": {"transformGroup": "css", "files": FILES}}}
    ),
    "tz build -c config.mjs": """import css from "@terrazzo/plugin-css";
        const plugins = [css({filename: "a.css"})];
        export default {tokens: ["a.tokens.json"], outDir: ".", plugins};""",
}


@pytest.mark.skipif(
    not (BUILDERS / "node_modules").is_dir(), reason=f"needs npm install in {BUILDERS}"
)
@pytest.mark.parametrize("command", CONFIGS)
def test_style_dictionary_and_terrazzo_read_our_tokens(command, tmp_path):
    def built(tokens):
        (tmp_path / "a.tokens.json").write_bytes(tokens)
        result = shell(f"node_modules/.bin/{command}", tmp_path)
        assert result.status == 0, result.errors
        return dict(re.findall(r"--(\S+): (.*);", (tmp_path / "a.css").read_text()))

    (tmp_path / "node_modules").symlink_to(BUILDERS / "node_modules")
    (tmp_path / command.split()[-1]).write_text(CONFIGS[command])
    rows = [{"name": name, "hex": f"#0000{9 * n:02x}"} for n, name in enumerate(NAMES)]
    assert len(set(built(written(rows, "tokens")).values())) == len(NAMES)
    before = json.dumps(TOKENS).encode()
    after = ct("estimate", "--suggest", 1, "--format", "tokens", stdin=before).output
    assert built(after) == built(before) and "brand-veil" in built(after)
