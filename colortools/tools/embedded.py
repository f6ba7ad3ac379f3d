"""Read the embeddings of a tool's input, with faults reported by line."""

from collections.abc import Iterator

from colortools.arrays import Floats
from colortools.errors import ColortoolsError
from colortools.records.embeddings import EmbeddingReader, MixedModels
from colortools.records.record import Batch, Record
from colortools.tools.job import Job


def with_vectors(
    job: Job, batch: Batch, reader: EmbeddingReader
) -> Iterator[tuple[Record, Floats | None]]:
    """Yield each record with its embedding, or None if that is null. Bad rows go to the job."""
    for line, record in batch:
        try:
            yield record, reader.read(record)
        except MixedModels as error:
            raise ColortoolsError(f"{batch.place(line)}: {error}") from None
        except ValueError as error:
            job.bad_row(batch, line, str(error))
