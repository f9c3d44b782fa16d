"""The match rules: a draft is edited, tried, previewed and published."""

from . import form, publishing, text, trying

routes = [*form.routes, *text.routes, *trying.routes, *publishing.routes]
