import io

import numpy as np
import plotly.graph_objects as go
from kaleido.errors import ChromeNotFoundError
from PIL import Image

from steerbook.records.paths import reference_folder
from steerbook.records.recordings import REPLAYS, read_recording
from steerbook.views import figures
from steerbook.views.palette import with_palette
from steerbook.views.show import filmstrip, show


def test_a_figure_is_saved_as_html_even_without_a_browser(tmp_path, monkeypatch, capsys):
    def no_browser(*_, **__):
        raise ChromeNotFoundError("none")

    monkeypatch.setattr(go.Figure, "to_image", no_browser)
    show(figures.bars("Title", {"</script>": 1.0}, "axis"), tmp_path / "figure")
    assert [path.name for path in tmp_path.iterdir()] == ["figure.html"]
    assert "plotly_get_chrome" in capsys.readouterr().out


def test_a_filmstrip_shows_page_and_model_text_as_text():
    real = read_recording(reference_folder() / REPLAYS / "fitted")
    step = real.steps[0].model_copy(update={"reply": "<img src=x>", "unsteered": "done"})
    html = filmstrip(real.model_copy(update={"goal": "<script>", "strict": None, "steps": [step]})).data
    assert "not judged: &lt;script&gt;" in html
    assert "&lt;img src=x&gt;" in html
    assert "without the edit: <code>done" in html


def test_a_smaller_picture_keeps_pale_shades_apart():
    shades = [(255 - step, 255 - step // 2, 255) for step in range(0, 250, 2)]
    picture, png = Image.new("RGB", (len(shades), 1)), io.BytesIO()
    picture.putdata(shades)
    picture.save(png, "PNG")
    smaller = Image.open(io.BytesIO(with_palette(png.getvalue()))).convert("RGB")
    assert np.abs(np.asarray(smaller, dtype=int)[0] - shades).max() <= 8
