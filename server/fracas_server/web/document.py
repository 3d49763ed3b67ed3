"""The OpenAPI document, where it says more than the handlers' types do."""

from importlib.metadata import version
from typing import Any

import msgspec
from litestar import Request
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme
from litestar.routes import HTTPRoute

from fracas_games.drawing import Sum
from fracas_server.web.auth import organiser_only

BODY = "body"  # In the `opt` of a handler that reads its own body: the media type of that.

_TEXT = {"type": "string"}
_FAILURE = {"schema": {"type": "object", "required": ["detail"], "properties": {"detail": _TEXT}}}
_FAILURES = {
    "400": "The request has a mistake.",
    "401": "The token is wrong, or the organiser's is needed.",
    "403": "It is withheld from this caller.",
    "404": "There is no such thing.",
    "413": "The request is too large.",
    "429": "Too many wrong tokens came from this address.",
    "503": "There are too many spectators.",
    "507": "The data folder cannot be written.",
}


def _with_any_of(node: Any) -> Any:
    """A copy. Litestar writes a union as `oneOf`, which a whole number fails if it may also be a fraction."""
    if isinstance(node, dict):
        return {"anyOf" if key == "oneOf" else key: _with_any_of(value) for key, value in node.items()}
    return list(map(_with_any_of, node)) if isinstance(node, list) else node


class _Completed(JsonRenderPlugin):
    """Litestar knows nothing of guards, and describes its own kind of failure, which we never send."""

    def render(self, request: Request[Any, Any, Any], openapi_schema: dict[str, Any]) -> bytes:
        openapi_schema = _with_any_of(openapi_schema)
        as_array = msgspec.json.schema_components([Sum])[1]  # Litestar takes every Struct for an object.
        openapi_schema["components"]["schemas"] |= as_array
        openapi_schema["components"]["responses"] = {
            code: {"description": cause, "content": {"application/json": _FAILURE}}
            for code, cause in _FAILURES.items()
        }
        for route in (one for one in request.app.routes if isinstance(one, HTTPRoute)):
            for method, (handler, _) in route.route_handler_map.items():
                if operation := openapi_schema["paths"].get(route.path_format, {}).get(method.lower()):
                    operation["responses"] |= {
                        code: {"$ref": f"#/components/responses/{code}"} for code in _FAILURES
                    }
                    if organiser_only in handler.resolve_guards():
                        operation["security"] = [{"token": []}]
                    if kind := handler.opt.get(BODY):
                        operation["requestBody"] = {"required": True, "content": {kind: {"schema": _TEXT}}}
        return super().render(request, openapi_schema)


def openapi_config() -> OpenAPIConfig:
    return OpenAPIConfig(
        title="Fracas",
        version=version("fracas"),
        path="/api",
        use_handler_docstrings=True,
        render_plugins=[_Completed()],  # Litestar's others load their pages from other hosts.
        components=Components(security_schemes={"token": SecurityScheme(type="http", scheme="bearer")}),
        security=[{}, {"token": []}],
    )
