"""A feature's card as HTML. Tokens, corpus text and the model's own words are always escaped."""

import jinja2
from IPython.display import HTML

from steerbook.records.files import Row

_CARD = jinja2.Template(
    """{% macro tokens(pairs, colour) %}{% for token, logit in pairs %}<code title="{{ logit }}"
 style="white-space: pre; color: #222; background: {{ colour }}">
{{- token | replace("\n", "↵") | replace("\\r", "␍") }}</code>
{% endfor %}{% endmacro -%}
<details {{ "open" if opened }} class="tex2jax_ignore mathjax_ignore"
 style="max-width: 880px; margin: 6px 0; padding: 8px 14px; border: 1px solid #999; border-radius: 6px">
<summary style="cursor: pointer"><b>Feature {{ feature }}</b> at layer {{ layer }}: {{ name }}</summary>
<p><b>Model-made label</b>, an unchecked guess by {{ labelled_by }}: <i>{{ model_label or "none" }}</i></p>
<p><b>Promotes</b> {{ tokens(promoted, "#d5e9f6") }}</p>
<p><b>Suppresses</b> {{ tokens(suppressed, "#fbeccb") }}</p>
<p><b>Top contexts.</b> It fires on {{ "{:.2%}".format(density) }} of the tokens of
{{ "{:,}".format(texts) }} texts.{% if contexts %} Ablation is the change in the log-probability of the text
after the mark, with the feature set to zero.{% endif %}</p>
{% if contexts %}<table cellpadding="3"><tr><th>Activation</th><th>Ablation</th>
<th style="text-align: left">Text</th></tr>
{% for row in contexts %}<tr><td>{{ row.activation }}</td>
<td>{{ "{:+.2f}".format(row.ablation) if row.ablation is not none }}</td>
<td style="text-align: left">{{ "…" if row.before | length > 90 }}{{ row.before[-90:] -}}
<mark>{{ row.token | replace("\n", "↵") }}</mark>{{ row.after }}</td></tr>
{% endfor %}</table>{% endif %}
<p><b>Steering</b></p>
<table cellpadding="3"><tr><th>Dose</th><th style="text-align: left">{{ opening }}…</th></tr>
{% for row in steered %}<tr><td>{{ "{:+g}".format(row.dose) if row.dose else 0 }}</td>
<td style="text-align: left">{{ row.text }}</td></tr>
{% endfor %}</table>
<p><b>Nearest features</b>, by cosine: {% for row in neighbours %}{{ row.feature }} <i>{{ row.name }}</i>
({{ "{:.2f}".format(row.cosine) }}){{ "." if loop.last else "; " }}{% endfor %}</p>
</details>""",
    autoescape=True,
)


def feature_card(card: Row, opened: bool = True) -> HTML:
    return HTML(_CARD.render(**card, opened=opened))
