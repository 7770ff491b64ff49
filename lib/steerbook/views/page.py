"""An executed notebook as one HTML page, with no code and no script, that needs no network."""

from pathlib import Path

from steerbook.records.files import write_atomically

_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>steerbook report</title>
<style>
body {{ font: 15px/1.45 Helvetica, Arial, sans-serif; color: #222; max-width: 1000px; margin: 2em auto; }}
table {{ border: 0; border-collapse: collapse; display: block; font-size: 13px; overflow-x: auto; }}
td, th {{ border: 0; border-bottom: 1px solid #ddd; padding: 3px 8px; text-align: left; }}
img {{ max-width: min(100%, 900px); }} pre {{ white-space: pre-wrap; }} .anchor-link {{ display: none; }}
</style>
{}
</html>
"""


def export_page(notebook: Path, page: Path) -> Path:
    from nbconvert import HTMLExporter  # it takes a second to import

    hidden = {"exclude_input": True, "exclude_input_prompt": True, "exclude_output_prompt": True}
    body, _ = HTMLExporter(template_name="basic", **hidden).from_filename(str(notebook))  # type: ignore[no-untyped-call]
    write_atomically(page, _PAGE.format(body))
    return page
