"""One settings module for a laptop and for a host. docs/reference/server.md lists the variables."""

import os
from typing import Any
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from blindup import environment_variables, folders
from blindup.common.stored_keys import stored_key
from blindup.hosting import logs

DATA_DIR = folders.data_dir()
SECRET_KEY = os.environ.get("BLINDUP_SECRET_KEY") or stored_key(DATA_DIR / "secret-key")
DEBUG = environment_variables.is_on("BLINDUP_DEBUG", usually=False)
PUBLIC_URL = environment_variables.public_url()
KEEP_GAMES_FOR = environment_variables.keep_games_for()
RATE_LIMITS = environment_variables.is_on("BLINDUP_RATE_LIMITS", usually=True)
LOGGING = logs.configuration(with_requests=bool(PUBLIC_URL))

# Guests reach a laptop by whatever address or name the local network gives it.
ALLOWED_HOSTS = ["*"]
if PUBLIC_URL:
    _public_host, _port = split_domain_port(urlsplit(PUBLIC_URL).netloc)
    ALLOWED_HOSTS = [_public_host, "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = 30 * 24 * 3_600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    # Browsers ignore it on plain http, and log an error to say so.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

INSTALLED_APPS = [
    "daphne",
    "django.contrib.staticfiles",
    "django.forms",
    "heroicons",
    "blindup.common",
    "blindup.hosting",
    "payouts",
    "structure",
    "clock",
    "clubs",
    "computer",
    "worksheets",
]

MIDDLEWARE = [
    "blindup.hosting.health.healthz",
    "blindup.hosting.logs.log_requests",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "blindup.language.LanguageAndRegion",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "blindup.hosting.limits.Limits",
    "blindup.hosting.health.DatabaseAway",
    "django.middleware.csrf.CsrfViewMiddleware",
    "blindup.common.redrawing.Redrawing",
    "blindup.common.once.Once",
]

DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024
# The editor posts 7 fields for each of 500 rows, and a tick for each line of a sheet.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 4_500
# Above the importer's MOST_FILES, so that it is the importer that says what the limit is.
DATA_UPLOAD_MAX_NUMBER_FILES = 1_000
FILE_UPLOAD_HANDLERS = [
    "django.core.files.uploadhandler.MemoryFileUploadHandler",
    "blindup.hosting.bodies.NamelessFiles",
]

ROOT_URLCONF = "blindup.urls"
ASGI_APPLICATION = "blindup.asgi.application"

FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [folders.bundled("templates")],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "computer.notices.for_every_page",
            ],
        },
    }
]

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, Any] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "blindup.sqlite3",
        # Opening it costs more than a command does, and the threads that hold it open are few.
        "CONN_MAX_AGE": None,
        # Without IMMEDIATE, a time-out and WAL, writers that meet fail instead of waiting.
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": (
                "PRAGMA journal_mode=WAL;"
                # What is deleted gives its room back, and leaves no names in the file.
                "PRAGMA journal_size_limit=4000000; PRAGMA secure_delete=ON"
            ),
        },
    }
}
if _postgresql := environment_variables.postgresql():
    _options = {
        "connect_timeout": 5,
        "tcp_user_timeout": 10_000,
        # Left alone, the pool waits half a minute to say no, and backs off for minutes.
        "pool": {"min_size": 2, "max_size": 10, "timeout": 5, "reconnect_timeout": 3},
        **_postgresql.get("OPTIONS", {}),
    }
    DATABASES["default"] = {**_postgresql, "CONN_HEALTH_CHECKS": True, "OPTIONS": _options}

CHANNEL_LAYERS: dict[str, Any] = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
CACHES: dict[str, Any] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
}
if _redis := environment_variables.redis_url():
    # The other Redis layer closes idle sockets, and runs out of connections.
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {
            "hosts": [{"address": _redis, "socket_connect_timeout": 1}],
            "prefix": "blindup",
        },
    }
    CACHES["shared"] = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": _redis,
        "KEY_PREFIX": "blindup",
        "OPTIONS": {"socket_timeout": 0.5, "socket_connect_timeout": 0.5},
    }

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français"), ("de", "Deutsch"), ("es", "Español")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3_600
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [folders.bundled("locale")]
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [folders.bundled("static")]
STORAGES = {"staticfiles": {"BACKEND": "blindup.hosting.static_files.Storage"}}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
