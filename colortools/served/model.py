"""Ask a served model many questions in parallel, and keep its answers in the cache."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import Any

import numpy as np

from colortools.arrays import Floats
from colortools.errors import ColortoolsError, SettingError
from colortools.records.vectors import read_vector
from colortools.served.cache import AnswerCache
from colortools.served.connection import Connection, checked_url
from colortools.served.questions import Question, as_text

PARALLEL, TIMEOUT = 16, 300
_TEXTS_A_REQUEST = 32
# This stops an answer that runs away, and leaves room for a model that reasons before it answers.
_MOST_TOKENS = 4096


class ServedModel:
    """The model called `name` at `url`, with at most `parallel` requests open at once.

    `timeout` is the seconds to wait for one answer. `progress_bar` is told what is being counted,
    how many are done, and how many have been asked for so far.
    """

    def __init__(
        self,
        url: str,
        name: str | None,
        parallel: int = PARALLEL,
        timeout: float = TIMEOUT,
        refresh: bool = False,
        progress_bar: Callable[[str, int, int], None] = lambda what, done, total: None,
    ) -> None:
        self._url = checked_url(url)
        if not name:
            raise SettingError(f"--server needs --model NAME; {self._url}/models lists the names")
        self.name, self._parallel, self._timeout = name, parallel, timeout
        self._cache = AnswerCache(self._url, refresh)
        self._progress_bar = progress_bar
        self._done = self._total = 0

    def answers(
        self, questions: Sequence[Question], temperature: float = 0, seed: int = 0
    ) -> Iterator[str]:
        """Yield the text of each answer, in the questions' order, as soon as it is there."""
        settings = {
            "model": self.name,
            "temperature": float(temperature),
            "seed": seed,
            "max_completion_tokens": _MOST_TOKENS,
        }
        requests = [settings | question.request() for question in questions]

        def ask(group: list[Any]) -> list[bytes]:
            # JSON can hold half of a surrogate pair, which UTF-8 cannot.
            return [self._connection.chat(each).encode(errors="replace") for each in group]

        for answer in self._results(requests, ask, group_size=1):
            yield answer.decode(errors="replace")

    def vectors(self, texts: Sequence[str]) -> list[Floats]:
        """Return the model's embedding of each text, in float32."""
        settings = {"model": self.name, "encoding_format": "float"}
        requests = [settings | {"input": as_text(text)} for text in texts]

        def embed(group: list[Any]) -> list[bytes]:
            found = self._connection.embed(settings | {"input": [each["input"] for each in group]})
            try:
                return [read_vector(each).astype("<f4").tobytes() for each in found]
            except ValueError:
                raise self._connection.wrong_reply("a vector that is not all numbers") from None

        results = self._results(requests, embed, _TEXTS_A_REQUEST)
        return [np.frombuffer(result, "<f4") for result in results]

    @cached_property
    def _connection(self) -> Connection:
        """Connect on first use, since the openai package takes a second to import."""
        return Connection(self._url, self.name, self._timeout)

    def _results(
        self, requests: Sequence[Any], send: Callable[[list[Any]], list[bytes]], group_size: int
    ) -> Iterator[bytes]:
        """Yield each request's result, in order. The uncached requests go to `send`, in groups."""
        paths = [self._cache.path(request) for request in requests]
        by_path = dict(zip(paths, requests, strict=True))
        missing = [path for path in by_path if not self._cache.has(path)]
        groups = [missing[at : at + group_size] for at in range(0, len(missing), group_size)]

        def fetch(group: list[Path]) -> list[Path]:
            for path, result in zip(group, send([by_path[each] for each in group]), strict=True):
                self._cache.keep(path, result)
            return group

        if missing:
            # The connection is made before the threads start, or each thread would make its own.
            _ = self._connection
        self._total += len(paths)
        awaited = set(missing)
        fetched = itertools.chain.from_iterable(_side_by_side(fetch, groups, self._parallel))
        for path in paths:
            while path in awaited:
                self._progress_bar("answers", self._done, self._total)
                awaited.remove(next(fetched))
            self._done += 1
            yield path.read_bytes()


def _side_by_side(
    fetch: Callable[[list[Path]], list[Path]], groups: Sequence[list[Path]], parallel: int
) -> Iterator[list[Path]]:
    """Call `fetch` on each group in threads, and give the results in order.

    After a failure no new request is sent, and the open ones are waited for, so that their answers
    are kept. A ThreadPoolExecutor would also wait for them after Ctrl-C; a ThreadPool does not.
    """
    failures: list[Exception] = []

    def fetch_unless_failed(group: list[Path]) -> list[Path]:
        if failures:
            raise failures[0]
        try:
            return fetch(group)
        except Exception as error:
            failures.append(error)
            raise

    with ThreadPool(min(parallel, len(groups))) as pool:
        try:
            yield from pool.imap(fetch_unless_failed, groups)
        except ColortoolsError as error:
            pool.close()
            pool.join()
            raise ColortoolsError(f"{error}. Any answers so far are kept for a rerun") from None
