"""Writing games that a program holds to one file, named as `convert` takes it."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryFile

from crossboard.archive.atomic import atomic_write
from crossboard.archive.checking import Referee
from crossboard.archive.convert.destination import Destinations
from crossboard.archive.convert.job import PARQUET, Conversion
from crossboard.archive.input.compression import compressing
from crossboard.archive.input.sources import Inputs
from crossboard.archive.workers.tasks import Workers, run
from crossboard.errors import ConversionError
from crossboard.formats.base import ReadOptions
from crossboard.formats.writing import Joiner


def write_texts(texts: Iterable[str], path: Path, to: str, encoding: str) -> None:
    """The file appears whole or not at all."""
    joiner = Joiner(to)
    # Opening must fail before a game is taken from a stream, which is lost then.
    with atomic_write(path) as draft, compressing(draft, path.name) as file:
        for text in texts:
            file.write(joiner.add(text).encode(encoding))
        file.write(joiner.finish().encode(encoding))


def write_table(lines: Iterable[str], path: Path) -> None:
    """Tables are made from the blocks of a file, so the games go through one, as JSON Lines."""
    with TemporaryFile() as file:
        file.writelines(line.encode() for line in lines)
        if not file.tell():
            raise ConversionError("a Parquet table needs at least one game")
        file.seek(0)
        inputs = Inputs([file], ReadOptions("jsonl", "utf-8"))
        conversion = Conversion(inputs, Destinations(None), str(path), PARQUET, Referee())
        with conversion.opened(), closing(run(conversion.work, inputs, Workers(1))) as parts:
            for part in parts:
                for refusal in part.result.refusals:
                    number = part.index + refusal.index + 1
                    raise ConversionError(f"game {number}: {refusal.message}")
                conversion.add(part)
