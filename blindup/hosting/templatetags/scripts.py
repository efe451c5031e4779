"""A page's scripts. It names all that they import, which a browser would find a level at a time."""

import posixpath
import re
from functools import lru_cache
from typing import Any

from django.template import Library
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language, get_supported_language_variant

from blindup.hosting.static_files import Release, release

register = Library()

_IMPORT = re.compile(r'^(?:import |(?:import|export|}).* from )"(\.[^"]+)";', re.MULTILINE)


@register.simple_tag(takes_context=True)
def module(context: Any, name: str) -> SafeString:
    current = release()
    named = context.render_context.setdefault("modules", set())
    graph = _graph(current, name)
    ahead = [(current.prefix + each,) for each in graph[1:] if each not in named]
    named.update(graph)
    script = format_html('<script type="module" src="{}"></script>', current.prefix + name)
    return script + format_html_join("", '<link rel="modulepreload" href="{}">', ahead)


@register.simple_tag
def words() -> SafeString:
    """The translations that the modules after it need."""
    language = get_supported_language_variant(str(get_language()))
    return format_html('<script defer src="{}"></script>', static(f"words/{language}.js"))


@lru_cache(maxsize=100)
def _graph(current: Release, name: str) -> list[str]:
    """The module, and then all that it imports, nearest first."""
    found = [name]
    for importer in found:
        for relative in _IMPORT.findall(current.files[importer].decode()):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(importer), relative))
            if imported not in found:
                found.append(imported)
    return found
