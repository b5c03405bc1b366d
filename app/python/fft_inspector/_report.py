from __future__ import annotations

import base64
import html
from typing import Any, Callable


class Report:
    """A verdict. It is true if the result agrees, and prints as the program's own report."""

    def __init__(self, json: dict[str, Any], draw: Callable[[], bytes]) -> None:
        #: Every field, as `--json` gives it.
        self.json = json
        #: "agree", "explained" or "unexplained".
        self.verdict: str = json["verdict"]
        #: The ids of the causes in the best explanation.
        self.causes: list[str] = json["explanations"][0]["causes"] if json["explanations"] else []
        #: The ids of the warnings.
        self.warnings: list[str] = [warning["id"] for warning in json["warnings"]]
        self.summary: str = json["summary"]
        #: Relative L2. None if there is no finite one, as after a crash.
        self.error: float | None = json["error"]
        #: From verify, if the routine fails.
        self.smallest_failing: tuple[int, ...] | None = tuple(json.get("smallest_failing") or ()) or None
        self._draw = draw

    def check(self) -> None:
        """Raises an AssertionError that holds the report, unless the result agrees."""
        __tracebackhide__ = True
        if not self:
            raise AssertionError(f"{self.summary}\n\n{self}")

    def picture(self) -> bytes:
        """As PNG: where the result differs, or the map of sizes."""
        return self._draw()

    def __bool__(self) -> bool:
        return self.verdict == "agree"

    def __str__(self) -> str:
        return str(self.json["text"]).rstrip()

    def __repr__(self) -> str:
        return f"<{' '.join([self.verdict, *self.causes])}: {self.summary}>"

    def _repr_html_(self) -> str:
        picture = base64.b64encode(self.picture()).decode()
        return (f'<pre style="white-space: pre-wrap">{html.escape(str(self))}</pre>'
                f'<img alt="The figure of this verdict" width="800" src="data:image/png;base64,{picture}">')
