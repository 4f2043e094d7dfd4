"""The expedition's page as keyed fragments."""

from app.render.screen import Layer, Page, Section
from app.views.expedition.whole import ExpeditionView

EXPEDITION = Page[ExpeditionView](
    layers=(Layer("log", "table/chat.line", lambda view: view.log, "line-", svg=False),),
    sections=(
        Section("heading", "expedition/frame.heading", lambda view: (view.table, view.me)),
        Section(
            "notice",
            "expedition/frame.notice",
            lambda view: (view.me, view.started, view.paused, bool(view.cast or view.summaries)),
        ),
        Section("call", "table/notices.call", lambda view: (view.call,)),
        Section("occasion", "table/header.occasion", lambda view: (view.occasion,)),
        Section("history", "table/header.history", lambda view: (view.history, view.me)),
        Section("hearers", "table/chat.hearers", lambda view: (view.people, view.me)),
        Section("sheets", "combat/fight.digest", lambda view: (view.sheets,)),
        Section("questions", "combat/fight.prompts", lambda view: (view.prompts, view.awaited)),
        Section("vitals", "expedition/explorer.vitals", lambda view: (view.explorer_view, view.cast)),
        Section("here", "expedition/here.here", lambda view: (view.explorer_view, view.me)),
        Section("pack", "expedition/explorer.pack", lambda view: (view.explorer_view,)),
        Section(
            "party-map",
            "expedition/floor_plan.party_map",
            lambda view: (view.explorer_view and view.explorer_view.plan,),
        ),
        Section("summaries", "expedition/frame.summaries", lambda view: (view.summaries,)),
        Section(
            "parties",
            "expedition/dashboard.parties",
            lambda view: (view.gm and view.gm.parties, view.gm and view.gm.floors, view.people),
            gm_only=True,
        ),
        Section(
            "floor",
            "expedition/editor.floor",
            lambda view: (view.gm and view.gm.floors, view.gm and view.gm.floor, view.gm and view.gm.plan),
            gm_only=True,
        ),
        Section(
            "inspector",
            "expedition/editor.inspector",
            lambda view: (view.gm and view.gm.area, view.gm and view.gm.floors, view.gm and view.gm.scenes),
            gm_only=True,
        ),
        Section("rulings", "expedition/frame.rulings", lambda view: (view.gm and view.gm.rulings,), gm_only=True),
        Section("hand", "expedition/frame.hand_dice", lambda view: (view.gm and view.gm.hand_dice,), gm_only=True),
    ),
)
