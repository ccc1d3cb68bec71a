"""Fetch a published model by name from Hugging Face, into that client's own cache."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download, model_info
from huggingface_hub.errors import HFValidationError, RepositoryNotFoundError
from tqdm import tqdm

from patternsmith.errors import UserError
from patternsmith.language.reader.checkpoint import FILES, WEIGHTS, read_config

_TIMEOUT_SECONDS = 10


def fetch_checkpoint(name: str, revision: str | None, progress: Callable[[float], None]) -> Path:
    """The folder of a model's files. `progress` is told what share of the weights has come."""

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"file": io.StringIO(), "disable": False})

        def update(self, n: float = 1) -> None:
            super().update(n)
            progress(min(self.n / self.total, 1) if self.total else 0)

    class SilentBar(Bar):
        def update(self, n: float = 1) -> None:
            pass

    try:
        # A download retries for a long time. This asks once, so being offline shows quickly.
        model = model_info(name, revision=revision, timeout=_TIMEOUT_SECONDS)
        published = {file.rfilename for file in model.siblings or ()}
        if missing := {"config.json", WEIGHTS} - published:
            raise UserError(f"The model {name!r} has no {min(missing)}. Choose another reader.")
        for file in filter(published.__contains__, FILES):
            bar = Bar if file == WEIGHTS else SilentBar
            folder = Path(hf_hub_download(name, file, revision=model.sha, tqdm_class=bar)).parent
            # The config comes first, so an unfit model is refused before its weights are fetched.
            read_config(folder, name)
    except UserError:
        raise
    except (HFValidationError, RepositoryNotFoundError) as error:
        raise UserError(
            f"The reader {name!r} is neither a folder nor a model that Hugging Face offers you. "
            "Check its spelling."
        ) from error
    except Exception as error:  # The client's transports have no error class in common.
        cause = str(error.__cause__ or error).strip().partition("\n")[0] or type(error).__name__
        raise UserError(
            f"Could not download the reader {name!r} from Hugging Face ({cause}). "
            "Check the network connection and try again: it is needed only once. "
            "Or give a folder that holds the model."
        ) from error
    return folder
