from django.urls import path

from blindup.hosting.operations import routes
from structure import api
from structure.editor.views import edit
from structure.guide import guide
from structure.shelves import shelf_of_browser
from structure.views import planner

app_name = "structure"
urlpatterns = [
    path("", planner, name="planner"),
    path("structure/", planner, name="structure"),
    path("structure/edit/", edit, name="edit"),
    path("structure/shelf", shelf_of_browser, name="shelf"),
    path("guide/", guide, name="guide"),
    *routes("sheets", api),
]
