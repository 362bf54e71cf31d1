"""Django's settings. Whatever a host may change comes from the environment: see docs/hosting.md."""

import secrets
from pathlib import Path
from typing import Any

from campaigns.hosting import environment, limits, logs, static

A_YEAR = 365 * 24 * 60 * 60

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout keeps them beside it.
BASE_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = environment.data_folder()

PUBLIC_URL = environment.public_url()
EXTRA_HOSTS = environment.listed("BLOODIED_HOSTS")
SECURE_COOKIES = PUBLIC_URL.startswith("https://")
TRUSTED_PROXIES = environment.proxies(default=["127.0.0.1", "::1"] if SECURE_COOKIES else [])

DEBUG = False
# Nothing that outlives the process is signed with this. Lasting secrets are in the database.
SECRET_KEY = secrets.token_urlsafe(50)
# This setting cannot say "any IP address", so HostMiddleware does the check.
ALLOWED_HOSTS = ["*"]

INSTALLED_APPS = ["campaigns", "django_htmx", "django.contrib.staticfiles"]
MIDDLEWARE = [
    "campaigns.hosting.headers.SecurityHeadersMiddleware",
    "campaigns.hosting.hosts.HostMiddleware",
    "campaigns.hosting.headers.CompressionMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "campaigns.views.form_bodies.FormMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaigns.problems.ProblemMiddleware",
]
ROOT_URLCONF = "campaigns.urls"
ASGI_APPLICATION = "campaigns.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {"environment": "campaigns.pages.environment.environment", "auto_reload": False},
    }
]

STATICFILES_DIRS = [BASE_DIR / "static"]
STATIC_URL = static.versioned_url(BASE_DIR / "static")
WHITENOISE_USE_FINDERS = True  # There is no collectstatic step.
WHITENOISE_MAX_AGE = A_YEAR

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CHANNEL_LAYERS = {"default": environment.channel_layer()}

# Cookies ignore ports, so Django's own names would clash with any other site on the same laptop.
CSRF_COOKIE_NAME = "bloodied_csrf"
CSRF_COOKIE_AGE = A_YEAR
CSRF_COOKIE_HTTPONLY = True
CSRF_COOKIE_SECURE = SECURE_COOKIES
CSRF_FAILURE_VIEW = "campaigns.problems.csrf_failure"
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("pl", "Polski"), ("fa", "فارسی")]
LANGUAGE_COOKIE_NAME = "bloodied_language"
LANGUAGE_COOKIE_AGE = A_YEAR
LANGUAGE_COOKIE_SAMESITE = "Lax"
LANGUAGE_COOKIE_SECURE = SECURE_COOKIES
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = "UTC"

# The server refuses each path's excess before Django sees it.
DATA_UPLOAD_MAX_MEMORY_SIZE = max(limits.UPLOADS.values())
DATA_UPLOAD_MAX_NUMBER_FIELDS = limits.FORM_FIELDS
FILE_UPLOAD_MAX_MEMORY_SIZE = DATA_UPLOAD_MAX_MEMORY_SIZE

LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "campaigns.hosting.logs.DiscreetFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "discreet", "filters": [logs.is_a_fault]}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # A refusal is told to whoever was refused; only the server's own faults belong on its console.
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.security": {"level": "CRITICAL"},
        "daphne": {"level": "ERROR"},
    },
}
