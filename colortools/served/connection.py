"""Send one request through the openai package, and turn each failure into one line.

That package does the retrying: twice, after a lost connection, a rate limit or a server's error.
"""

import json
import os
from typing import Any
from urllib.parse import urlsplit

from colortools.errors import ColortoolsError, SettingError, import_extra

KEY_VARIABLE = "COLORTOOLS_API_KEY"
_EXAMPLE_URL = "http://localhost:11434/v1"
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
_NEEDED_HEADERS = ("accept", "content-type", "user-agent")
_SECONDS_TO_CONNECT = 5
_LONGEST_QUOTE = 200
# A shorter key is a placeholder such as "x", and hiding it would garble the answers.
_SHORTEST_SECRET = 8


def checked_url(url: str) -> str:
    """Check a server's address, and return it without a final slash.

    The errors do not quote a bad address, since it may hold a password.
    """
    try:
        parts = urlsplit(url)
        is_web_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_web_address = False
    if not is_web_address or not url.isprintable() or " " in url:
        raise SettingError(f"--server is no web address; give one such as {_EXAMPLE_URL}")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise SettingError(
            f"--server takes a plain address, such as {_EXAMPLE_URL}; put a key in {KEY_VARIABLE}"
        )
    return url.rstrip("/")


class Connection:
    """A connection to one model on one server. Threads may share it."""

    def __init__(self, url: str, model: str, timeout: float) -> None:
        self._url, self._model, self._timeout = url, model, timeout
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise SettingError(f"{KEY_VARIABLE} holds a character that no key has; set it again")
        self._openai = openai = import_extra("openai", "served")
        # Requests go only where the user said: not where a redirect points, and for a server on
        # this machine not through a proxy that the environment names.
        is_local = urlsplit(url).hostname in _THIS_MACHINE
        client = openai.OpenAI(
            base_url=url,
            api_key="given in each request's headers",
            timeout=openai.Timeout(timeout, connect=_SECONDS_TO_CONNECT),
            http_client=openai.DefaultHttpxClient(follow_redirects=False, trust_env=not is_local),
        )
        # The package makes headers of OPENAI_* variables, which belong to another service.
        unwanted = {name.lower() for name in client.default_headers}.difference(_NEEDED_HEADERS)
        self._headers = dict.fromkeys(unwanted - {"authorization"}, openai.Omit())
        self._headers["Authorization"] = f"Bearer {self._key}" if self._key else openai.Omit()
        self._chat = client.chat.completions.with_raw_response
        self._embeddings = client.embeddings.with_raw_response

    def chat(self, request: dict[str, Any]) -> str:
        """Return the text of the model's answer or refusal. It is empty if there is neither."""
        reply = self._send(self._chat, request)
        try:
            message = reply["choices"][0]["message"]
            text = message.get("content") or message.get("refusal") or ""
        except (AttributeError, LookupError, TypeError):
            raise self.wrong_reply("no chat completion") from None
        return self._without_key(text if isinstance(text, str) else json.dumps(text))

    def embed(self, request: dict[str, Any]) -> list[object]:
        """Return the `embedding` of each text of the request, in the request's order."""
        reply = self._send(self._embeddings, request)
        try:
            by_index = {item["index"]: item["embedding"] for item in reply["data"]}
            return [by_index[index] for index in range(len(request["input"]))]
        except (LookupError, TypeError):
            raise self.wrong_reply("no vector for each name") from None

    def wrong_reply(self, what: str) -> ColortoolsError:
        return ColortoolsError(
            f"{self._url} replied with {what}; check that --server speaks the OpenAI protocol "
            "there (the address usually ends in /v1)"
        )

    def _send(self, endpoint: Any, request: dict[str, Any]) -> Any:
        try:
            return json.loads(endpoint.create(**request, extra_headers=self._headers).content)
        except self._openai.APITimeoutError:
            problem = (
                f"{self._url} gave no answer in time; check that the server is running, "
                f"and if it is slow, lower --parallel or raise --timeout above {self._timeout:g}"
            )
        except self._openai.APIConnectionError as error:
            problem = (
                f"cannot reach {self._url} ({self._quoted(error.__cause__)}); "
                "start the server, or check --server"
            )
        except self._openai.APIStatusError as error:
            problem = self._refusal(error)
        except (ValueError, RecursionError):
            raise self.wrong_reply("something that is not JSON") from None
        raise ColortoolsError(problem)

    def _refusal(self, error: Any) -> str:
        """Write the message, with cause and cure, for a reply that has an HTTP error status."""
        status = error.status_code
        # The reply to a bad key is not quoted, because some servers repeat a part of the key.
        if status == 401:
            cause = f"refused the key in {KEY_VARIABLE}" if self._key else "needs a key"
            return f"{self._url} {cause}; set {KEY_VARIABLE} to a key for that server"
        said = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
        quote = f"{status}: {self._quoted(said)}" if said else str(status)
        if status == 404 and (self._model in str(said) or error.code == "model_not_found"):
            return (
                f"{self._url} has no model {self._model!r}; "
                f"give --model one of those that {self._url}/models lists"
            )
        if status == 404 or status < 400:
            cure = "check --server, which usually ends in /v1, and --model"
        elif status == 403:
            cure = f"set {KEY_VARIABLE} to a key that may use this model"
        elif status == 429:
            cure = "lower --parallel, or check the account's quota"
        elif error.param == "temperature":
            cure = "give --temperature 1"
        elif status >= 500 and status != 501:
            cure = "try again later, or see the server's log"
        else:
            cure = "choose a --model that can do this task"
        return f"{self._url} refused the request ({quote}); {cure}"

    def _quoted(self, said: object) -> str:
        return " ".join(self._without_key(str(said)).split())[:_LONGEST_QUOTE]

    def _without_key(self, text: str) -> str:
        return text.replace(self._key, "[key]") if len(self._key) >= _SHORTEST_SECRET else text
