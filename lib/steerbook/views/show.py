"""Shows and saves what the other views draw. Text from pages, models and users is always escaped."""

import base64
import io
import json
from pathlib import Path

import jinja2
import plotly.graph_objects as go
from IPython.display import HTML, display
from kaleido.errors import ChromeNotFoundError
from PIL import Image

from steerbook.records.files import write_atomically
from steerbook.records.recordings import Recording
from steerbook.views.palette import with_palette

_FILMSTRIP = jinja2.Template(
    """<p><b>{{ run.arm }}</b>, {{ run.outcome }}: {{ run.goal }}</p>
<div class="tex2jax_ignore mathjax_ignore" style="display: flex; gap: 8px; flex-wrap: wrap">
{% for step in run.steps if step.picture %}<figure style="margin: 0; width: 280px">
<img alt="The page at step {{ step.step }}" style="width: 100%; border: 1px solid #999"
 src="data:image/jpeg;base64,{{ thumbnail(step.picture) }}">
<figcaption><code>{{ step.reply }}</code>
{% if step.changed %}<br>without the edit: <code>{{ step.unsteered }}</code>{% endif %}
</figcaption></figure>{% endfor %}</div>""",
    autoescape=True,
)


def show(figure: go.Figure, save_as: Path | None = None) -> None:
    """Displays the figure, live in JupyterLab and as a picture elsewhere. `save_as` gets .html and .png."""
    if save_as:
        write_atomically(save_as.with_suffix(".html"), figure.to_html(include_plotlyjs=True))
    bundle = {
        "application/vnd.plotly.v1+json": json.loads(figure.to_json()),
        "text/plain": figure.layout.title.text,
    }
    height = figure.layout.height
    try:
        # A report of tall figures at the finer scale would pass 1 MB.
        picture = figure.to_image("png", width=900, height=height, scale=1.1 if (height or 0) > 600 else 1.5)
    except (ChromeNotFoundError, RuntimeError):
        print("No PNG was made. For one, put Chrome or Chromium on PATH, or run plotly_get_chrome.")
    else:
        picture = with_palette(picture)
        bundle["image/png"] = base64.b64encode(picture).decode()
        if save_as:
            write_atomically(save_as.with_suffix(".png"), picture)
    display(bundle, raw=True)


def filmstrip(recording: Recording) -> HTML:
    """A run's screenshots, each over the action taken there."""
    return HTML(_FILMSTRIP.render(run=recording, thumbnail=_thumbnail))


def _thumbnail(screenshot: bytes) -> str:
    smaller = io.BytesIO()
    with Image.open(io.BytesIO(screenshot)) as picture:
        picture.thumbnail((480, 480))
        picture.convert("RGB").save(smaller, "JPEG", quality=70)
    return base64.b64encode(smaller.getvalue()).decode()
