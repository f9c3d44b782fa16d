"""Uses the console as a browser with no script would. The benchmarks use it too."""

import secrets
import time

import httpx
from selectolax.lexbor import LexborHTMLParser

PART_BYTES = 4 * 2**20


class Page:
    def __init__(self, response):
        self.response, self.status, self.url = response, response.status_code, response.url
        self.tree = LexborHTMLParser(response.text)
        self.text = " ".join(self.tree.body.text(separator=" ").split())

    def all(self, selector):
        return [" ".join(node.text(separator=" ").split()) for node in self.tree.css(selector)]

    def attribute(self, selector, name="value"):
        return self.tree.css_first(selector).attributes[name]

    def form(self, action, number=0):
        """What the form would send as it stands."""
        fields = {}
        form = self.tree.css(f'form[action="/console{action}"]')[number]
        for control in form.css("input[name], select[name], textarea[name]"):
            given = control.attributes
            if control.tag == "select":
                value = (control.css_first("[selected]") or control.css_first("option")).attributes["value"]
            else:
                value = control.text() if control.tag == "textarea" else given.get("value")
            if given.get("type") != "checkbox" or "checked" in given:
                fields.setdefault(given["name"], []).append(value or "")
        return fields


class Steward:
    def __init__(self, api=None, url=None):
        self.http = httpx.Client(base_url=url or api.url, follow_redirects=True, timeout=600, verify=False)
        if api:
            self.enter(key=api.key)

    def enter(self, **fields):
        page = Page(self.http.post("/console/enter", data=fields))
        if page.status == 200:
            self.csrf = page.attribute("[name=csrf]")
        return page

    def get(self, path="", /, **query):
        path = path if path.startswith("/console") else f"/console{path}"
        return self._settled(self.http.get(path, params=query or None))

    def post(self, path, form=(), /, **fields):
        return self._settled(self.http.post(f"/console{path}", data={"csrf": self.csrf, **dict(form), **fields}))

    def upload(self, content, source="crm", name="people.csv"):
        content, id = content.encode() if isinstance(content, str) else content, secrets.token_hex(4)
        parts = [content[start : start + PART_BYTES] for start in range(0, len(content) or 1, PART_BYTES)]
        for number, part in enumerate(parts):
            query, headers = {"id": id, "number": number}, {"X-CSRF-Token": self.csrf}
            self.http.post("/console/import/part", params=query, content=part, headers=headers).raise_for_status()
        return self.post("/import/file", id=id, name=name, source=source, parts=len(parts))

    def _settled(self, response):
        """Waits for a job to end."""
        while "data-watches" in response.text:
            time.sleep(0.05)
            response = self.http.get(response.url)
        return Page(response)
