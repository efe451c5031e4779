"""Reading the reference's examples, and sending them. docs/reference/api.md explains their form."""

import json
import re
from string import Template
from typing import NamedTuple

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.blindup.openapi.described import check
from tests.manual.pages import text_of
from tests.support.pictures import qr_picture, saved

MORE = "…"
HOST = "poker.example.com"


class Example(NamedTuple):
    request: str
    status: int
    answer: object
    # The CSV block that stands last above it.
    sheet: str

    @property
    def method(self):
        return self.request.split()[0]

    @property
    def address(self):
        return self.request.split()[1]


def examples_on(page):
    sheet = ""
    for language, block in re.findall(r"^```(\w*)\n(.*?)^```", text_of(page), re.M | re.S):
        sheet = block if language == "csv" else sheet
        for exchange in block.split("\n\n") if language == "api" else ():
            request, answer = exchange.split("\n→ ")
            yield Example(request, int(answer[:3]), _read_answer(answer[3:].strip()), sheet)


def _read_answer(text):
    text = re.sub(r"(?<=: )(\$\w+)", r'"\1"', text).replace(MORE, f'"{MORE}"')
    text = re.sub(rf'(?<!: )"{MORE}"}}', f'"{MORE}": null}}', text)
    return json.loads(text) if text else None


class Reader:
    """Someone who works down a page, and keeps the values that its answers give."""

    def __init__(self, client, **values):
        self.client, self.values, self.last_answer = client, values, b""

    def work_down(self, page):
        for example in examples_on(page):
            response, body = self.send(example)
            assert response.status_code == example.status, (example.request, self.last_answer)
            real = check(response, body)
            assert self.filled(example.answer, real) == real, example.request

    def send(self, example):
        first, *lines = Template(example.request).substitute(self.values).splitlines()
        method, address = first.split()
        headers, form, body = {"Host": HOST}, {}, ""
        for line in lines:
            if line.startswith("Authorization: "):
                headers["Authorization"] = line.partition(" ")[2]
            elif line.startswith("-F "):
                name, _equals, value = line[3:].partition("=")
                form[name] = self._file(value[1:], example) if value.startswith("@") else value
            else:
                body += line
        if form:
            response = self.client.post(address, form, headers=headers)
        else:
            response = self.client.generic(
                method, address, body, "application/json", headers=headers
            )
        self.last_answer = response.getvalue()
        return response, json.loads(body) if body else None

    def _file(self, name, example):
        earlier = dict.fromkeys(["json", "backup"], self.last_answer)
        kinds = {"csv": example.sheet.encode()} | earlier
        return SimpleUploadedFile(name, kinds.get(name.rpartition(".")[2]) or saved(qr_picture()))

    def filled(self, shown, real):
        """What is shown, with what it leaves out or only names taken from the real answer."""
        match shown, real:
            case "…", _:
                return real
            case dict(), dict():
                given = {
                    key: self.filled(shown[key], real.get(key)) for key in shown if key != MORE
                }
                return real | given if MORE in shown else given
            case list(), list():
                head = shown[:-1] if shown[-1:] == [MORE] else shown
                given = [*map(self.filled, head, real), *head[len(real) :]]
                return given if head is shown else given + real[len(head) :]
            case str(), _ if re.fullmatch(r"\$\w+", shown):
                return self.values.setdefault(shown[1:], real)
            case str(), _:
                return Template(shown).safe_substitute(self.values)
        return shown
