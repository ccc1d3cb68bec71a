"""A line chart as SVG."""

from html import escape

WIDTH, HEIGHT, MARGIN = 520, 360, 48
STYLES = [("#1f5fbf", "none"), ("#b3480b", "6 3"), ("#1c7a43", "2 3"), ("#7a3fb0", "8 3 2 3")]
TICKS = 5

Points = list[tuple[float, float]]


def line_chart(
    title: str, x_label: str, y_label: str, lines: dict[str, Points], x_max: int, y_max: int
) -> str:
    def x(value: float) -> float:
        return round(MARGIN + value / x_max * (WIDTH - 2 * MARGIN), 1)

    def y(value: float) -> float:
        return round(HEIGHT - MARGIN - value / y_max * (HEIGHT - 2 * MARGIN), 1)

    parts = [
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>',
        _text(WIDTH / 2, 24, title),
        _text(WIDTH / 2, HEIGHT - 10, x_label),
        _text(MARGIN - 12, MARGIN - 14, y_label),
    ]
    for tick in range(TICKS + 1):
        across, up = x_max * tick // TICKS, y_max * tick // TICKS
        parts += [
            f'<path d="M{x(0)} {y(up)}H{x(x_max)}M{x(across)} {y(0)}V{y(y_max)}" stroke="#ddd"/>',
            _text(x(across), y(0) + 16, str(across)),
            _text(x(0) - 16, y(up) + 4, str(up)),
        ]
    for number, (name, points) in enumerate(lines.items()):
        colour, dashes = STYLES[number]
        stroke = f'fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"'
        legend = y(0) - 18 * (len(lines) - number)
        parts += [
            f'<polyline points="{" ".join(f"{x(a)},{y(b)}" for a, b in points)}" {stroke}/>',
            *(f'<circle cx="{x(a)}" cy="{y(b)}" r="2.5" fill="{colour}"/>' for a, b in points),
            f'<path d="M{WIDTH / 2} {legend}h28" {stroke}/>',
            _text(WIDTH / 2 + 34, legend + 4, name, "start"),
        ]
    size = f'width="{WIDTH}" height="{HEIGHT}" font-family="sans-serif" font-size="12"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {size}>', *parts, "</svg>\n"])


def _text(x: float, y: float, text: str, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(text)}</text>'
