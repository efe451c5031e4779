import os
from typing import Any

import django
from channels.routing import ProtocolTypeRouter, URLRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blindup.settings")
django.setup(set_prefix=False)

# These import models, so they wait for the line above to load the apps.
from blindup.hosting.handler import OneThreadHandler  # noqa: E402
from blindup.hosting.proxy import as_the_visitor  # noqa: E402
from blindup.hosting.static_files import StaticFiles  # noqa: E402
from clock.live import background  # noqa: E402
from clock.live.consumer import websocket_urlpatterns  # noqa: E402

router: Any = ProtocolTypeRouter(
    {"http": StaticFiles(OneThreadHandler()), "websocket": URLRouter(websocket_urlpatterns)}
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    # Daphne has no lifespan events. `blindup` starts this at boot; other servers start it here.
    background.start()
    await router(as_the_visitor(scope), receive, send)
