from django.urls import include, path
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page
from django.views.i18n import JavaScriptCatalog

from blindup.language import choose_language
from blindup.openapi.views import description

words = JavaScriptCatalog.as_view(packages=["clock"])

urlpatterns = [
    path("", include("structure.urls")),
    path("", include("payouts.urls")),
    # Before the clock, whose route for new games it shares.
    path("", include("clubs.urls")),
    path("", include("clock.urls")),
    path("", include("computer.urls")),
    path("worksheets/", include("worksheets.urls")),
    path("api/openapi.json", description, name="openapi"),
    path("language/", choose_language, name="language"),
    path("words.js", cache_control(no_cache=True)(conditional_page(words)), name="words"),
]
