"""Who is at the other end, and what is theirs. A hosted visitor's things live in memory, apart from all others'."""

import os
import secrets
import threading
from dataclasses import dataclass, field

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from components.shared.tab import tab
from schemalab import hosting
from schemalab.editing.tasks import Task
from schemalab.errors import LabError
from schemalab.storage import Storage, user_database

_COOKIE = "schemalab_visitor"


@dataclass
class UserState:
    """What outlives a browser tab."""

    storage: Storage
    storage_problem: str | None = None
    tasks: list[Task] = field(default_factory=list)
    """Each stays until a tab that has its experiment open has taken in its result."""


_user_states: dict[str, UserState] = {}
_visitor_user_states: dict[str, UserState] = {}
_lock = threading.Lock()


def is_hosted() -> bool:
    if os.environ.get("SCHEMALAB_HOSTED"):
        return True
    return not hosting.is_trusted(st.get_option("server.address"), st.context.headers)


def user_state() -> UserState:
    with _lock:
        return _visitor_user_state() if is_hosted() else _own_user_state()


def _own_user_state() -> UserState:
    file = user_database()
    if str(file) not in _user_states:
        try:
            _user_states[str(file)] = UserState(Storage(file))
        except LabError as error:
            _user_states[str(file)] = UserState(Storage(None), f"{error} Until then, nothing is kept after a restart.")
    return _user_states[str(file)]


def _visitor_user_state() -> UserState:
    """Where cookies do not get through, a visitor is known for as long as the tab is open."""
    cookie = st.context.cookies.get(_COOKIE, "")
    visitor = cookie if len(cookie) >= 32 else tab().visitor
    _visitor_user_states[visitor] = (
        _visitor_user_states.pop(visitor) if visitor in _visitor_user_states else UserState(Storage(None))
    )
    while len(_visitor_user_states) > hosting.VISITORS_KEPT:
        for task in _visitor_user_states.pop(next(iter(_visitor_user_states))).tasks:
            task.job.progress.stop()
    return _visitor_user_states[visitor]


class _VisitorCookie:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if "text/html" in headers.get("content-type", ""):
                    headers.append(
                        "set-cookie", f"{_COOKIE}={secrets.token_urlsafe(32)}; Path=/; HttpOnly; SameSite=Lax"
                    )
                    headers["cache-control"] = "no-store"  # a shared cache would give two visitors one identity
            await send(message)

        is_new = scope["type"] == "http" and _COOKIE not in HTTPConnection(scope).cookies
        await self.app(scope, receive, send_with_cookie if is_new else send)


middleware = Middleware(_VisitorCookie)
