"""Every marked string has a translation that keeps its placeholders and its markup."""

import re
import shutil
from contextlib import chdir
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from django.conf import settings
from django.core.management import call_command

from tests.support.needs import program

ROOT = Path(__file__).parents[1]
APPS = ["blindup", "clock", "clubs", "computer", "payouts", "structure", "worksheets"]
SOURCES = [*APPS, "static", "templates"]
DOMAINS = ["django", "djangojs"]
LANGUAGES = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
FIXED_PARTS = re.compile(r"%\(\w+\)\w|%[sd]|</?\w[^>]*>")

each_catalogue = pytest.mark.parametrize(
    ("language", "domain"), [(language, domain) for language in LANGUAGES for domain in DOMAINS]
)


def messages(locale, language, domain):
    with (locale / language / "LC_MESSAGES" / f"{domain}.po").open("rb") as file:
        return {(one.context, one.id): one for one in read_po(file) if one.id}


def forms(text):
    return text if isinstance(text, tuple) else (text,)


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """By domain, the strings that Django finds in a copy of the source."""
    program("xgettext")
    copy = tmp_path_factory.mktemp("source")
    for name in SOURCES:
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    (copy / "locale").mkdir()
    with chdir(copy):
        for domain in DOMAINS:
            call_command("makemessages", locale=["en"], domain=domain, verbosity=0)
    return {domain: messages(copy / "locale", "en", domain).keys() for domain in DOMAINS}


@each_catalogue
def test_the_catalogue_holds_the_marked_strings_and_no_others(marked, language, domain):
    assert set(messages(ROOT / "locale", language, domain)) == set(marked[domain])


@each_catalogue
def test_every_string_is_translated(language, domain):
    catalogue = messages(ROOT / "locale", language, domain).values()
    assert [one.id for one in catalogue if one.fuzzy or not all(forms(one.string))] == []


@each_catalogue
def test_translations_keep_their_placeholders_and_markup(language, domain):
    for one in messages(ROOT / "locale", language, domain).values():
        # A singular may say "a" for the count, so only the last form must keep everything.
        wanted, *kept = (
            set(FIXED_PARTS.findall(text)) for text in (forms(one.id)[-1], *forms(one.string))
        )
        assert kept[-1] == wanted, one.id
        assert kept[0] <= wanted, one.id


def test_strings_are_marked_only_by_names_that_gettext_looks_for():
    sources = (path.read_text("utf-8") for app in APPS for path in (ROOT / app).rglob("*.py"))
    aliases = {name for text in sources for name in re.findall(r"gettext\w* as (\w+)", text)}
    assert aliases == {"_", "pgettext"}
