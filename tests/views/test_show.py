import plotly.graph_objects as go
from kaleido.errors import ChromeNotFoundError
from PIL import Image

from steerbook.views import figures
from steerbook.views.show import filmstrip, show


def test_a_figure_is_saved_as_html_even_without_a_browser(tmp_path, monkeypatch, capsys):
    def no_browser(*_, **__):
        raise ChromeNotFoundError("none")

    monkeypatch.setattr(go.Figure, "to_image", no_browser)
    show(figures.bars("Title", {"</script>": 1.0}, "axis"), tmp_path / "figure")
    assert [path.name for path in tmp_path.iterdir()] == ["figure.html"]
    assert "plotly_get_chrome" in capsys.readouterr().out


def test_a_filmstrip_shows_page_and_model_text_as_text(tmp_path):
    Image.new("RGB", (800, 600)).save(tmp_path / "step-0.jpg")
    step = {"arm": "a", "goal": "<script>", "strict": None, "step": 0, "screenshot": "step-0.jpg"}
    html = filmstrip([step | {"reply": "<img src=x>", "unsteered": "done"}], tmp_path).data
    assert "not judged: &lt;script&gt;" in html
    assert "&lt;img src=x&gt;" in html
    assert "without the edit: <code>done" in html
