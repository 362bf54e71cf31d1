"""Keys that are made once and kept."""

import os

from campaigns.models import Secret
from campaigns.state.storage import transaction


def secret(name: str) -> str:
    kept = Secret.objects.filter(name=name).first()
    if kept is None:
        with transaction():
            kept, _ = Secret.objects.get_or_create(name=name)
    return kept.value


def host_key() -> str:
    return os.environ.get("BLOODIED_HOST_KEY") or secret("host key")
