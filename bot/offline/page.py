"""simcord's Discord-like page, with typed commands, direct messages and a guide added."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from simcord import ChannelHandle, InteractionResult, MemberActor, Preview, SetupError
from simcord.actors import _slash
from simcord.preview import _markdown
from simcord.preview._actions import _Action
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.offline.guide import Guide
from bot.offline.options import bare_commands, typed_command
from bot.offline.script import BadLine
from bot.offline.world import World

_STATIC = Path(__file__).with_name("static")
_ADDITIONS = {
    "/app.js": ("frame.js", "typing.js", "timeline.js"),
    "/preview.css": ("page.css",),
}
_REVISIONS_KEPT = 8

# Discord draws these in an embed, and simcord does not.
for _part in ("embed_description", "embed_field_value"):
    _markdown._FIELD_POLICIES[_part].update(subtext=True, mentions=True, commands=True)


class _Server(PreviewServer):
    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        for name in _ADDITIONS.get(request.path, ()):
            response.text += "\n" + (_STATIC / name).read_text(encoding="utf-8")
        return response


class Page(Preview):
    """Each browser tab shows one member the channel, or their direct messages."""

    def __init__(
        self,
        world: World,
        channel: ChannelHandle,
        members: Iterable[str],
        port: int,
        guide: Guide | None,
    ) -> None:
        super().__init__(
            world.env,
            channel,
            tuple(map(world.member, members)),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        self._server = _Server(self, port)
        self._world = world
        self._home = channel
        self._guide = guide
        self._complaints: dict[str, str] = {}
        self._shown: dict[str, dict[int, dict[str, Any]]] = {}
        """Each tab's messages, as of its last few revisions."""

    def show_news(self) -> None:
        """Unlike `refresh`, this does not wait for the bot, so it is safe during a press."""
        self._publish_message_pages(reason="refresh")

    def _publish(self, page: _Page, **options: Any) -> None:
        self._advance_presentation_time()
        super()._publish(page, **options)
        shown = self._shown.setdefault(page.id, {})
        shown[page.revision] = page.snapshot["messages"]
        shown.pop(page.revision - _REVISIONS_KEPT, None)

    def _page_payload(self, page: _Page) -> dict[str, Any]:
        """What the scripts in `static` read is under `demo`."""
        recorder = self._world.recorder
        direct = recorder.messages.get(recorder.dm_channels.get(page.viewer.id, 0), {})
        demo = {
            "members": [{"id": str(each.id), "name": each.name} for each in self.viewers],
            "channel": {"id": str(self._home.id), "name": self._home.name},
            "direct": page.channel_id != self._home.id,
            "received": sum(each.author_id != page.viewer.id for each in direct.values()),
            "bare": bare_commands(self._world),
            "complaint": self._complaints.get(page.id, ""),
            "guide": self._guide,
        }
        return super()._page_payload(page) | {"demo": demo}

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> _Page:
        self.channel = self._home
        return super()._open_page(viewer_id, target_id)

    async def _action(self, context_id: str | None, body: Any) -> dict[str, Any]:
        """simcord drops what is sent just after any news. Only a changed message need do that."""
        page = self._get_page(context_id)
        if isinstance(body, dict) and isinstance(revision := body.get("published_revision"), int):
            then = self._shown[page.id].get(revision, {})
            target = str(body.get("target_id"))
            unchanged = then.get(target) == page.snapshot["messages"].get(target)
            if unchanged or body.get("kind") in ("send_message", "run_command"):
                body = body | {"published_revision": page.revision}
        return await super()._action(context_id, body)

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        member = self._viewer(page.viewer.id)
        self.channel = self._home if page.channel_id == self._home.id else member.user.dm_channel
        if kind != "configure_presentation":
            self._complaints.pop(page.id, None)
        plan = super()._prepare_action(page, kind, body)
        if kind == "viewer":
            return self._plan_move(page, self._viewer(body["viewer_id"]), bool(body.get("direct")))
        if kind == "send_message" and (text := body["content"].strip()).startswith("/"):
            return self._plan_command(page, text)
        return plan

    def _plan_move(self, page: _Page, member: MemberActor, direct: bool) -> Any:
        async def move(action: _Action, cursor: int) -> dict[str, Any]:
            self._clear_page_assets(page)
            self._reset_queries(page)
            # simcord acts through the member in a server, and through the user in DMs.
            page.viewer = member.user if direct else member
            page.channel_id = (member.user.dm_channel if direct else self._home).id
            page.generation += 1
            page.target_id = page.window_end_id = page.modal = page.modal_handle = None
            result = self._finish_action(page, action, "settled", cursor)
            self._publish(page, reason="navigation")
            return result

        return move

    def _plan_command(self, page: _Page, text: str) -> Any:
        async def send() -> InteractionResult:
            name, values = typed_command(self._world, text)
            return await _slash(page.viewer, self.channel, name, values)

        async def run(action: _Action, cursor: int) -> dict[str, Any]:
            try:
                return await self._run_interaction_action(
                    page, action, cursor, send(), republish_all=True
                )
            except (BadLine, SetupError) as error:
                self._complaints[page.id] = str(error)
                # A failure leaves the line in the message box, to be mended.
                result = self._finish_action(page, action, "failed", cursor)
                self._publish(page)
                return result

        return run


def page_of(
    world: World,
    channel: ChannelHandle,
    members: Iterable[str],
    port: int = 0,
    guide: Guide | None = None,
) -> Page:
    """Enter the result to serve it on loopback. It opens as the first member sees it."""
    return Page(world, channel, members, port, guide)
