"""Events or incidents as JSON Lines, CSV, xlsx or GeoJSON."""

import json
from collections.abc import Callable, Iterable, Iterator

from patternsmith.workflows.exports.event_columns import Layout, Row
from patternsmith.workflows.exports.spreadsheets import Rows, as_csv, as_xlsx


def _lines(layout: Layout, rows: Iterable[Row]) -> Iterator[bytes]:
    """In ASCII, since many readers split lines at U+2028 and U+0085 too."""
    return (json.dumps(layout.record(row)).encode() + b"\n" for row in rows)


def _sheet(layout: Layout, rows: Iterable[Row]) -> Rows:
    yield list(layout.columns)
    yield from map(layout.cells, rows)


def _map(layout: Layout, rows: Iterable[Row]) -> Iterator[bytes]:
    """A row with no coordinates is a feature with no geometry, as RFC 7946 allows."""
    yield b'{"type": "FeatureCollection", "features": ['
    for number, row in enumerate(rows):
        where, point = row.where, None
        if where and where.latitude is not None:
            point = {"type": "Point", "coordinates": [where.longitude, where.latitude]}
        properties = dict(zip(layout.columns, layout.cells(row), strict=True))
        feature = {"type": "Feature", "geometry": point, "properties": properties}
        yield (b",\n" if number else b"\n") + json.dumps(feature, default=str).encode()
    yield b"\n]}\n"


EVENT_WRITERS: dict[str, Callable[[Layout, Iterable[Row]], Iterable[bytes]]] = {
    "jsonl": _lines,
    "csv": lambda layout, rows: as_csv(_sheet(layout, rows)),
    "xlsx": lambda layout, rows: [as_xlsx(_sheet(layout, rows))],
    "geojson": _map,
}
