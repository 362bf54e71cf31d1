"""What a phone needs to keep a player's page on its home screen."""

from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.urls import path, reverse
from django.views.decorators.http import require_safe

from campaigns.models import Role
from campaigns.seats.access import Visit, seated

GROUND = "#17120f"


@require_safe
@seated(Role.PLAYER)
def manifest(request: HttpRequest, visit: Visit) -> JsonResponse:
    body = {
        "id": visit.base,
        "name": f"Bloodied · {visit.snapshot.name}",
        "short_name": "Bloodied",
        # The seat's own link, since an app on the home screen may not share the browser's cookies.
        "start_url": reverse("link", args=[visit.link.token]),
        "scope": reverse("start"),
        "display": "standalone",
        "background_color": GROUND,
        "theme_color": GROUND,
        "icons": [
            {
                "src": static(f"app-{size}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": "any maskable",
            }
            for size in (192, 512)
        ],
    }
    return JsonResponse(body, content_type="application/manifest+json")


seat_patterns = [path("manifest", manifest, name="manifest")]
