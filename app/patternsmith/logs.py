"""One record a line on standard error, as key=value pairs or as JSON."""

import json
import logging
import re
import sys
from datetime import UTC, datetime

from patternsmith.config import Config

_STANDARD = {*logging.makeLogRecord({}).__dict__, "message", "color_message"}
_PLAIN = re.compile(r"[\w.:/+-]+", re.ASCII)


class _Formatter(logging.Formatter):
    def __init__(self, process: str, as_json: bool) -> None:
        super().__init__()
        self._process = process
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "process": self._process,
            "pid": record.process,
            "message": record.getMessage().strip(),
            **{name: value for name, value in vars(record).items() if name not in _STANDARD},
        }
        trace = self.formatException(record.exc_info) if record.exc_info else None
        if self._as_json:
            return json.dumps(fields | ({"traceback": trace} if trace else {}), default=str)
        line = " ".join(f"{name}={_quoted(str(value))}" for name, value in fields.items())
        return f"{line}\n{trace}" if trace else line


def _quoted(value: str) -> str:
    return value if _PLAIN.fullmatch(value) else json.dumps(value)


def start_logging(config: Config, process: str) -> None:
    """What a call passes as `extra` becomes fields. Libraries report only warnings and errors."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(process, config.log_format == "json"))
    logging.basicConfig(handlers=[handler])
    logging.captureWarnings(True)
    logging.getLogger("patternsmith").setLevel(config.log_level.upper())


def announce(config: Config, message: str) -> None:
    """Say something at any level: plainly, unless a program is reading the lines as JSON."""
    if config.log_format == "json":
        record = {"msg": message, "levelname": "INFO", "levelno": logging.INFO}
        logging.getLogger().handle(logging.makeLogRecord(record))
    else:
        print(message, file=sys.stderr, flush=True)
