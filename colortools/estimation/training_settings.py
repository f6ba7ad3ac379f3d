"""The settings of ct-train, and the check that they go together."""

from collections.abc import Callable
from dataclasses import dataclass

from colortools.errors import SettingError

NETWORKS = ("sowe", "cnn", "gru", "lstm")
BASELINES = {"mean": "point", "kde": "histogram"}


@dataclass(frozen=True)
class TrainingSettings:
    """The options of ct-train, by the same names. `report` takes each line of progress."""

    encoder: str | None = None
    head: str | None = None
    vectors: str | None = None
    smooth_targets: bool = False
    vocabulary: int = 0
    steps: int | None = None
    seed: int = 0
    device: str | None = None
    report: Callable[[str], None] = lambda status: None

    @property
    def kind(self) -> tuple[str, str]:
        """Give the encoder and head, with defaults filled in, or raise SettingError on a clash."""
        network = "gru" if self.head == "mixture" else "sowe"
        encoder = self.encoder or (network if self.vectors or self.head else "lexicon")
        own_head = {**BASELINES, "lexicon": "cells"}.get(encoder)
        head = self.head or own_head or "histogram"
        if own_head and head != own_head:
            raise SettingError(f"--encoder {encoder} has its own head; leave out --head")
        if encoder in NETWORKS and not self.vectors:
            raise SettingError(f"--encoder {encoder} needs --vectors, such as $(ct-data fasttext)")
        if self.vectors and encoder not in NETWORKS:
            raise SettingError(f"--encoder {encoder} uses no word vectors; leave out --vectors")
        if self.smooth_targets and (head != "histogram" or encoder == "kde"):
            raise SettingError("--smooth-targets is for a network with --head histogram")
        return encoder, head
