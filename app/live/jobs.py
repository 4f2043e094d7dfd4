"""Imports that run in the background. Any server of a shared database can say how one is going."""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress

from pydantic import BaseModel, Field

from app.engine.refusals import Reason
from app.render.environment import explain
from app.render.language import LANGUAGES
from app.rules.words import Refusal
from app.store.database import UNREACHABLE
from app.store.notes import ServerNotes

logger = logging.getLogger(__name__)
_KEPT_SECONDS = 600
_REPORT_SECONDS = 0.3
_SILENCE_SECONDS = 30
"""With no report for this long, a job's server is taken to have died."""


class JobOutcome(BaseModel):
    size: tuple[int, int] | None
    contents: list[tuple[str, int]]
    notices: list[tuple[str, int]]
    table: str | None
    """If the import founded one."""


class JobReport(BaseModel):
    name: str
    progress: float = 0
    outcome: JobOutcome | None = None
    refusal: dict[str, str] | None = None
    """In each language."""
    written: float = Field(default_factory=time.time)

    @classmethod
    def refused(cls, name: str, refusal: Refusal) -> "JobReport":
        return cls(name=name, refusal={language: explain(language, refusal) for language in LANGUAGES})


class Jobs:
    def __init__(self, notes: ServerNotes | None) -> None:
        self._notes = notes
        self._reports: dict[str, JobReport] = {}
        self._running: set[asyncio.Task[None]] = set()

    async def start(self, name: str, work: Coroutine[None, None, JobOutcome], progress: Callable[[], float]) -> str:
        """The returned id is unguessable."""
        job_id, task = secrets.token_urlsafe(16), asyncio.create_task(_final_report(name, work))

        async def follow() -> None:
            while not (await asyncio.wait([task], timeout=_REPORT_SECONDS))[0]:
                await self._store(job_id, JobReport(name=name, progress=progress()))
            await self._store(job_id, task.result())
            asyncio.get_running_loop().call_later(_KEPT_SECONDS, self._reports.pop, job_id)

        await self._store(job_id, JobReport(name=name))
        self._running.add(following := asyncio.create_task(follow()))
        following.add_done_callback(self._running.discard)
        return job_id

    async def report(self, job_id: str) -> JobReport:
        if job_id in self._reports:
            return self._reports[job_id]
        note = await asyncio.to_thread(self._notes.get, f"import {job_id}") if self._notes else None
        if note is None:
            raise Refusal(Reason.NOT_FOUND)
        report = JobReport.model_validate_json(note)
        if report.outcome or report.refusal or time.time() - report.written < _SILENCE_SECONDS:
            return report
        return JobReport.refused(report.name, Refusal(Reason.IMPORT_FAILED))

    async def _store(self, job_id: str, report: JobReport) -> None:
        self._reports[job_id] = report
        if self._notes:
            with suppress(*UNREACHABLE):
                await asyncio.to_thread(self._notes.put, f"import {job_id}", report.model_dump_json(), _KEPT_SECONDS)


async def _final_report(name: str, work: Coroutine[None, None, JobOutcome]) -> JobReport:
    try:
        return JobReport(name=name, outcome=await work)
    except Refusal as refusal:
        return JobReport.refused(name, refusal)
    except Exception:
        logger.exception("An import failed")
        return JobReport.refused(name, Refusal(Reason.IMPORT_FAILED))
