"""Questions whose answers must follow a JSON schema, and the reading of those answers."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

# A server reads text such as <|im_end|>, </s> or [INST] as one of its model's control tokens.
_CONTROL_TOKEN_START = re.compile(r"<(?=\S+>)|\[(?=\S+\])")
# A server that ignores the schema lets its model reason aloud, or write a block of Markdown.
_WRAPPING = re.compile(r"\A\s*(?:<think>.*?</think>\s*)?(?:```(?:json)?)?|```\s*\Z", re.DOTALL)


class AnswerForm(NamedTuple):
    """An answer is a JSON object with one member, `key`, whose value is a string.

    `rule` is what the JSON schema says of that string, and `wording` says the same in the prompt.
    """

    key: str
    rule: dict[str, Any]
    wording: str

    def read(self, answer: str) -> str | None:
        """Return the member's value in lower case, or None if the answer breaks the schema.

        An answer that is just a valid value, without the JSON around it, is read too.
        """
        text = _WRAPPING.sub("", answer)
        try:
            value = json.loads(text)[self.key].strip().lower()
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            value = text.strip().lower()
        if "enum" in self.rule:
            return value if value in self.rule["enum"] else None
        return value if re.fullmatch(self.rule["pattern"], value) else None


def one_of(key: str, words: Sequence[str]) -> AnswerForm:
    return AnswerForm(key, {"enum": list(words)}, f"one of: {', '.join(words)}")


class Question(NamedTuple):
    text: str
    form: AnswerForm

    def request(self) -> dict[str, Any]:
        """Make the question's part of a request for a chat completion."""
        key, rule, wording = self.form
        # A server enforces the schema but may not show it to the model, so the prompt repeats it.
        instruction = f'Answer with a JSON object whose "{key}" is {wording}.'
        schema = {
            "type": "object",
            "properties": {key: {"type": "string", **rule}},
            "required": [key],
            "additionalProperties": False,
        }
        return {
            "messages": [
                {"role": "system", "content": instruction},
                {"role": "user", "content": self.text},
            ],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": key, "strict": True, "schema": schema},
            },
        }


def as_text(name: str) -> str:
    """Put a space into anything that could be a control token: [MASK] becomes [ MASK]."""
    return _CONTROL_TOKEN_START.sub(r"\g<0> ", name)


def quoted(name: str) -> str:
    """Write a name as a JSON string, so that it can neither close its quotes nor start a line."""
    return json.dumps(as_text(name), ensure_ascii=False)
