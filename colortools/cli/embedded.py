"""Read the embeddings of a tool's input, with faults reported by line."""

from collections.abc import Iterator

from colortools.arrays import Floats
from colortools.cli.run import Run
from colortools.errors import ColortoolsError
from colortools.records.embeddings import EmbeddingReader, MixedModels
from colortools.records.record import Batch, Record


def with_vectors(
    run: Run, batch: Batch, reader: EmbeddingReader
) -> Iterator[tuple[Record, Floats | None]]:
    for line, record in batch:
        try:
            yield record, reader.read(record)
        except MixedModels as error:
            raise ColortoolsError(f"{batch.place(line)}: {error}") from None
        except ValueError as error:
            run.job.bad_row(batch, line, str(error))
